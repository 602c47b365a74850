import { describe, expect, it } from 'vitest';
import { draw, marked, only, picture } from '../../test/games';
import { applyEvents, findMoves, Game, toColors } from '../index';

/** Plays a swap, and gives its events and the board as its first step leaves it. */
function swap(level, from, to) {
  const game = new Game(level);
  const before = game.state;
  const events = game.swap(from, to);
  const first = events.filter(({ step }) => step <= 1);
  const cleared = marked(before, only(events, 'clear', 1));
  return { game, events, cleared, after: applyEvents(before, first) };
}

const made = (events) => only(events, 'create', 1).map(({ at, candy }) => `${candy.kind} ${at}`);

/** No run, and no move but those that a test's specials bring. */
const QUIET = '1234567/3456789/5678912/7891234/9123456/2345678/4567891';

function withSpecials(...placed) {
  const rows = Array.from({ length: 7 }, () => [...'.......']);
  for (const [row, col, symbol] of placed) rows[row][col] = symbol;
  return draw(QUIET, { specials: rows.map((row) => row.join('')).join('/') });
}

describe('making specials', () => {
  it.each([
    ['three', '1213/4156', [1, 1], [0, 1], []],
    ['four across', '12113/41567', [1, 1], [0, 1], ['striped-column 0,1']],
    ['four down', '14/21/15/16', [1, 1], [1, 0], ['striped-row 1,0']],
    ['five', '11211/34156', [1, 2], [0, 2], ['bomb 0,2']],
    ['an L', '1211/3145/6178', [0, 0], [0, 1], ['wrapped 0,1']],
    ['a T', '314/121/516/718', [0, 1], [1, 1], ['wrapped 1,1']],
    ['five with a tail', '34156/11211/78193/45167', [0, 2], [1, 2], ['bomb 1,2']],
    [
      'two matches at once',
      '12113/21224',
      [1, 1],
      [0, 1],
      ['striped-column 0,1', 'striped-column 1,1'],
    ],
  ])('%s', (_, layout, from, to, expected) => {
    expect(made(swap(draw(layout), from, to).events)).toEqual(expected);
  });

  it('puts one that a fall makes at the crossing, else in the middle', () => {
    const drop = (layout, at) => only(new Game(draw(layout)).play({ type: 'hit', at }), 'create');
    expect(drop('341561/112113', [1, 2]).map(({ at }) => at)).toEqual([[1, 2]]);
    expect(drop('13456/21131/17891/15678/99191', [1, 0]).map(({ at }) => at)).toEqual([[1, 0]]);
  });

  it('takes a layer from the jelly under it', () => {
    const { after } = swap(draw('12113/41567', { jelly: '.2.../.....' }), [1, 1], [0, 1]);
    expect(after.cells[0][1]).toMatchObject({ jelly: 1, candy: { kind: 'striped-column' } });
  });
});

describe('firing', () => {
  const hit = (level, at) => new Game(level).play({ type: 'hit', at });
  const shape = { shape: [7, 7] };
  const spare = [6, 6, 'b'];

  it.each([
    ['-', '......./......./xxxxxxx/......./......./......./.......'],
    ['|', '..x..../..x..../..x..../..x..../..x..../..x..../..x....'],
    ['w', '......./.xxx.../.x.x.../.xxx.../......./......./.......'],
  ])('%s clears its pattern', (symbol, expected) => {
    const events = hit(withSpecials([2, 2, symbol], spare), [2, 2]);
    expect(marked(shape, only(events, 'clear', 1))).toBe(expected);
  });

  it('blasts a wrapped candy again where it has fallen', () => {
    const events = hit(withSpecials([2, 2, 'w'], spare), [2, 2]);
    const blasts = only(events, 'blast').map(({ step, pattern, at }) => `${step} ${pattern} ${at}`);
    expect(blasts).toEqual(['1 cell 2,2', '1 square 2,2', '2 square 3,2']);
  });

  it('has a bomb that is hit take the commonest colour', () => {
    const events = hit(draw('1232/2452/6271', { specials: 'b.../..../....' }), [0, 0]);
    expect(marked({ shape: [3, 4] }, only(events, 'clear', 1))).toBe('xx.x/x..x/.x..');
  });

  it('fires two specials in each other’s blast once each, and cascades on', () => {
    const level = draw('6789/5436/1213/5157/5983', { specials: '..../..../-..-/..../....' });
    const { events } = swap(level, [3, 1], [2, 1]);
    expect(only(events, 'blast').map(({ at }) => at.join())).toEqual(['2,0', '2,3']);
    expect(only(events, 'match', 2)).toMatchObject([{ color: 5 }]);
  });
});

describe('two specials', () => {
  const pair = (first, second) => swap(withSpecials([3, 2, first], [3, 3, second]), [3, 2], [3, 3]);

  it.each([
    ['-', '-', '...x.../...x.../...x.../xxxxxxx/...x.../...x.../...x...'],
    ['|', 'w', '..xxx../..xxx../xxxxxxx/xxxxxxx/xxxxxxx/..xxx../..xxx..'],
    ['w', 'w', '......./.xxxxx./.xxxxx./.xx.xx./.xxxxx./.xxxxx./.......'],
    ['b', '.', 'x....../......./.....x./..xx.../.x...../......./......x'],
    ['b', 'b', 'xxxxxxx/xxxxxxx/xxxxxxx/xxxxxxx/xxxxxxx/xxxxxxx/xxxxxxx'],
  ])('%s and %s', (first, second, expected) => {
    expect(pair(first, second).cleared).toBe(expected);
  });

  it('blasts two wrapped candies twice', () => {
    const blasts = only(pair('w', 'w').events, 'blast');
    expect(blasts.map(({ pattern, at }) => `${pattern} ${at}`)).toEqual([
      'large-square 3,3',
      'large-square 5,3',
    ]);
  });

  it.each([
    ['-', /^striped/, /^(row|column)$/],
    ['w', /^wrapped/, /^square$/],
  ])('turns a colour into %s for a bomb, and fires them all', (symbol, kind, pattern) => {
    const { events } = pair('b', symbol);
    expect(made(events)).toEqual(new Array(4).fill(expect.stringMatching(kind)));
    const patterns = only(events, 'blast', 1).map((blast) => blast.pattern);
    expect(patterns).toEqual(['color', ...new Array(5).fill(expect.stringMatching(pattern))]);
  });
});

describe('the board', () => {
  it('thins frosting beside a match by one layer a step', () => {
    const { after } = swap(draw('1213/41..', { frosting: '..../..21' }), [1, 1], [0, 1]);
    expect(after.cells[1].map(({ frosting }) => frosting)).toEqual([0, 0, 1, 1]);
  });

  it('frees a locked candy in a match, and keeps it and its jelly', () => {
    const level = draw('1213/4156', { locks: 'x.../....', jelly: '1.../....' });
    const { after, cleared } = swap(level, [1, 1], [0, 1]);
    expect(cleared).toBe('.xx./....');
    expect(after.cells[0][0]).toMatchObject({ locked: false, jelly: 1, candy: { color: 1 } });
  });

  it('neither swaps nor drops a locked candy', () => {
    const level = draw('7689/1213/4156', { locks: 'x.../..../....' });
    expect(() => new Game(level).swap([0, 0], [0, 1])).toThrow('(0,0) is locked');
    expect(picture(swap(level, [2, 1], [1, 1]).after)).toMatch(/^7/);
  });

  it('lets candies fall through a gap', () => {
    const { events } = swap(draw('7689/-345/1213/4156'), [3, 1], [2, 1]);
    expect(only(events, 'fall').find(({ candy }) => candy.color === 7).path).toEqual([
      [0, 0],
      [2, 0],
    ]);
  });

  it('brings an ingredient down through a blast, and sends in the next', () => {
    const goals = [{ type: 'ingredients', target: 2 }];
    const level = draw('@34/256/789', { goals, specials: '.../|b./...', spawners: undefined });
    const game = new Game(level);
    const events = game.play({ type: 'hit', at: [1, 0] });
    expect(only(events, 'exit')).toMatchObject([{ step: 2, at: [2, 0] }]);
    expect(only(events, 'spawn', 2)).toMatchObject([{ candy: { kind: 'ingredient' } }]);
    expect(game.state.goals[0]).toMatchObject({ progress: 1, met: false });
  });

  it('follows the script of each column, the first colour lowest', () => {
    const level = draw('16/21/17/89', { spawners: undefined, refill: ['345', ''] });
    expect(picture(swap(level, [1, 1], [1, 0]).after)).toBe('56/42/37/89');
  });

  it('deals colours by their weights', () => {
    const fields = { colors: 5, colorWeights: [4, 0, 1, 1, 1] };
    const dealt = picture(
      new Game(draw(new Array(20).fill('.'.repeat(20)).join('/'), fields)).state,
    );
    const count = (color) => dealt.split(color).length - 1;
    expect(count('2')).toBe(0);
    expect(count('1')).toBeGreaterThan(1.5 * count('3'));
  });
});

describe('scoring and endings', () => {
  it('multiplies candies by their step, and pays for spare moves at a win', () => {
    const scoring = { candy: 10, spareMove: 1000 };
    const goals = [{ type: 'collect', color: 5, target: 3 }];
    const level = draw('5678/1213/5147/5983', { scoring, goals, stars: [90, 9090, 9091] });
    const { game, events } = swap(level, [2, 1], [1, 1]);
    expect(only(events, 'score').map(({ points }) => points)).toEqual([30, 60, 9000]);
    expect(game.state).toMatchObject({ status: 'won', ending: 'goals-met', stars: 2 });
    expect(() => game.play({ type: 'add-moves', count: 1 })).toThrow('already won');
  });

  it('is lost when the moves run out, until more are added', () => {
    const game = new Game({ ...draw('...../...../.....'), moves: 1, spawners: undefined });
    game.play(game.hint());
    expect([game.status, game.state.ending, game.legalMoves()]).toEqual([
      'lost',
      'out-of-moves',
      [],
    ]);
    expect(() => game.play({ type: 'shuffle' })).toThrow('no moves are left');
    game.play({ type: 'add-moves', count: 5 });
    expect([game.status, game.movesLeft]).toEqual(['playing', 5]);
  });
});

describe('boards that break other engines', () => {
  const refilled = (layout) => draw(layout, { colors: 6, spawners: undefined });

  it('fills cells under a wall by sliding', () => {
    const { game, events } = swap(refilled('1#23/#345/2516/4424'), [3, 2], [3, 3]);
    expect(picture(game.state)).not.toContain('.');
    const slid = only(events, 'fall', 1).find(({ path }) => path[0].join() === '0,0');
    expect(slid.path.join(' ')).toBe('0,0 1,1 2,0');
  });

  it('does not slide for ever', () => {
    const { game } = swap(refilled('2345/1121/#453'), [1, 2], [1, 3]);
    expect(picture(game.state)).not.toContain('.');
  });

  it('sees one match of six, and one wrapped candy', () => {
    const { events } = swap(refilled('2134/1511/3142/4123'), [1, 0], [1, 1]);
    expect(only(events, 'match', 1).map(({ cells }) => cells.length)).toEqual([6]);
    expect(made(events)).toEqual(['wrapped 1,1']);
    expect(only(events, 'score', 1)[0].points).toBe(6 * 20 + 200);
  });

  it.each([
    ['111/123/134', 5],
    ['111/111/111', 9],
  ])('settles %s as one match, for no score', (layout, size) => {
    const game = new Game(refilled(layout));
    const { events } = game.opening();
    expect(only(events, 'match', 0).map(({ cells }) => cells.length)).toEqual([size]);
    expect(only(events, 'clear', 0)).toHaveLength(size);
    expect([game.score, game.movesLeft]).toEqual([0, 10]);
    expect(() => findMoves(layout.replaceAll('/', '\n').replace(/\B/g, ' '))).toThrow('crush');
  });

  it('shuffles a board with no move, and keeps its colours', () => {
    const game = new Game(draw('123/231/312'));
    expect(game.opening().events.map(({ type }) => type)).toEqual(['shuffle']);
    expect([...picture(game.state)].sort().join('')).toBe('//111222333');
    expect(game.legalMoves()).not.toEqual([]);
  });

  it('says so when no shuffle helps', () => {
    const { state } = new Game(draw('123/456/789'));
    expect([picture(state), state.status, state.ending]).toEqual([
      '123/456/789',
      'lost',
      'dead-board',
    ]);
  });

  it.each([
    [[0, 0], [1, 1], 'not adjacent'],
    [[0, 3], [1, 0], 'not adjacent'],
    [[0, 0], [0, 0], 'not adjacent'],
    [[0, 0], [0, 1], 'makes no run'],
    [[0, 3], [0, 4], 'off the board'],
    [[0, 0.5], [0, 1], 'whole number'],
  ])('refuses the swap of %j and %j, and changes nothing', (from, to, reason) => {
    const game = new Game(refilled('2134/1511/3142/4123'));
    const before = [game.state, game.save()];
    expect(game.isLegal([from, to])).toBe(false);
    expect(() => game.swap(from, to)).toThrow(reason);
    expect([game.state, game.save()]).toEqual(before);
  });

  it('ends the cascades of a large board that is nearly one colour', () => {
    const goals = [{ type: 'score', target: 1e15 }];
    const level = { version: 1, rows: 30, cols: 30, colors: 3, moves: 3, goals };
    const game = new Game({ ...level, colorWeights: [1000, 1, 1] });
    while (game.status === 'playing') expect(game.play(game.hint()).at(-1).step).toBeLessThan(200);
    expect(game.movesLeft).toBe(0);
  });

  it.each([3, 4])('ends the cascades of %i colours that pour through a neck', (colors) => {
    const layout = new Array(32)
      .fill('.'.repeat(32))
      .with(16, `${'#'.repeat(16)}.`.padEnd(32, '#'));
    const game = new Game(draw(layout.join('/'), { colors, spawners: undefined }));
    const before = game.state;
    const events = game.play(game.legalMoves().at(-1));
    expect(events.at(-1).step).toBeLessThan(200);
    if (colors === 3) expect(events.at(-1).step).toBeGreaterThan(30);
    expect(applyEvents(before, events)).toEqual(game.state);
    expect(picture(game.state).split('/').at(-1).slice(2, -2)).not.toContain('.');
  });

  it('never changes a state that it has handed out', () => {
    const game = new Game(refilled('2134/1511/3142/4123'));
    const { state } = game;
    const copy = structuredClone(state);
    applyEvents(state, game.swap([1, 0], [1, 1]));
    expect(state).toEqual(copy);
  });
});

it('names the slip when an argument is of the wrong kind', () => {
  const game = new Game(draw('1121'));
  expect(() => toColors(game)).toThrow('Pass game.state');
  expect(() => applyEvents(game, [])).toThrow('Pass game.state');
  expect(() => applyEvents(game.state, undefined)).toThrow('Pass a list of events');
  expect(() => game.view(7)).toThrow('new Random(seed)');
});
