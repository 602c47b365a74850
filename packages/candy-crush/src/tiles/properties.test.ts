import { describe, expect, it } from 'vitest';
import { only } from '../../test/games';
import { cell, hit, look, pass, places, scene, sceneWith } from '../../test/scenes';

const ROW = { tile: 'striped-row', color: 9 };
const over = (color) => ['t', { tile: 'candy', color }];
const canSwap = (game, col) =>
  game.isLegal([
    [0, col],
    [0, col + 1],
  ]);

describe('what a tile is', () => {
  it('extends another, but is not made by its match', () => {
    const game = sceneWith({ extends: 'striped-column', points: 7 }, '11211t', {
      legend: { t: { tile: 't', color: 5 } },
    });
    expect(cell(game, 0, 5).candy).toMatchObject({ kind: 'striped-column', tile: 't' });
    hit(game, 0, 5);
    expect(game.score).toBe(7);
    const made = sceneWith({ extends: 'striped-column' }, '1121/3415');
    expect(only(made.swap([1, 2], [0, 2]), 'create')[0].candy.tile).toBeUndefined();
  });

  it('loses a property to null', () => {
    const game = scene('1121/3415', { tiles: { 'striped-column': { madeBy: null } } });
    expect(only(game.swap([1, 2], [0, 2]), 'create')).toEqual([]);
  });

  it.each([
    ['piece', '_'],
    ['under', '_'],
    ['over', '5'],
    ['block', '_'],
  ])('as a %s, leaves %s when it is hit', (place, after) => {
    const game = sceneWith({ place }, 't', {
      legend: { t: /under|over/.test(place) ? over(5) : 't' },
    });
    hit(game, 0, 0);
    expect([look(game), cell(game, 0, 0).under]).toEqual([after, undefined]);
  });

  it('matches, swaps and falls only if it may', () => {
    const legend = { t: { tile: 't', color: 1 } };
    expect(look(sceneWith({ colored: true }, '1t1', { legend }))).toBe('___');
    expect(look(sceneWith({ colored: true, matches: false }, '1t1', { legend }))).toBe('1t1');
    expect([true, false].map((swaps) => canSwap(sceneWith({ swaps }, '11t1'), 2))).toEqual([
      true,
      false,
    ]);
    expect(look(sceneWith({ falls: false }, '1/t/_'))).toBe('1/t/_');
  });

  it('as a cover, says what the piece beneath may do', () => {
    const covered = (tile, layout) =>
      sceneWith({ place: 'over', ...tile }, layout, { legend: { t: over(1) } });
    expect(look(covered({ matches: false }, '1t1'))).toBe('1T1');
    expect(look(covered({ hitBy: ['blast'] }, '1t1'))).toBe('_T_');
    expect([{}, { swaps: true }].map((tile) => canSwap(covered(tile, '112t'), 2))).toEqual([
      false,
      true,
    ]);
    expect(look(covered({ falls: true }, 't/_'))).toBe('T/1');
  });

  it('is no tap for being a block that extends a special', () => {
    const game = sceneWith({ extends: 'striped-row', place: 'block' }, 't1');
    expect(game.legalMoves()).toEqual([
      [
        [0, 2],
        [0, 2],
      ],
    ]);
  });

  it('leaves at an exit, for points that the step does not multiply', () => {
    const game = sceneWith({ exits: true, points: 7 }, 't/1');
    expect([places(hit(game, 1, 0), 'exit'), game.score]).toEqual(['1,0', 27]);
  });

  it('takes a hit for each layer, and fires with the last', () => {
    const game = sceneWith({ layers: 2, points: 5, blast: { area: 'row' } }, 't12');
    hit(game, 0, 0);
    expect([look(game), game.score]).toEqual(['t12', 5]);
    hit(game, 0, 0);
    expect([look(game), game.score]).toEqual(['___', 50]);
  });

  it.each([
    ['beside', (game) => game.swap([0, 4], [0, 3])],
    ['blast', (game) => hit(game, 0, 5)],
    ['tap', (game) => game.tap([0, 0])],
    ['swap', (game) => game.swap([0, 0], [0, 1])],
  ])('is hit by a %s, and by nothing else', (cause, act) => {
    const survives = (hitBy) => {
      const game = sceneWith({ hitBy }, 't1121s', { legend: { s: ROW } });
      try {
        act(game);
      } catch (error) {
        expect(error.code).toBe('illegal-move');
      }
      return look(game).includes('t');
    };
    const others = ['match', 'beside', 'blast', 'tap', 'swap'].filter((each) => each !== cause);
    expect([survives([cause]), survives(others)]).toEqual([false, true]);
  });

  it('with ownColor, takes only a blast of its colour', () => {
    const legend = { s: ROW, t: { tile: 't', color: 9 }, u: { tile: 't', color: 1 } };
    const game = sceneWith({ place: 'block', colored: true, ownColor: true }, 'stu', { legend });
    hit(game, 0, 0);
    expect(look(game)).toBe('__T');
  });

  it('leaves another tile, of its colour', () => {
    const game = sceneWith({ place: 'block', colored: true, leaves: 'wrapped' }, 't', {
      legend: { t: { tile: 't', color: 4 } },
    });
    hit(game, 0, 0);
    expect(cell(game, 0, 0).candy).toMatchObject({ kind: 'wrapped', color: 4 });
  });

  it('fires so many times', () => {
    const game = sceneWith({ blast: { area: ['x', '.', '.'] }, times: 3 }, '1/2/3/4/t');
    hit(game, 4, 0);
    expect(look(game)).toBe('_/_/_/_/1');
  });
});

it.each([
  [{ cells: 5 }, true],
  [{ cells: 6 }, false],
  [{ line: 4 }, false],
  [{ line: 3, lies: 'across' }, true],
  [{ lies: 'down' }, false],
  [{ shape: 'cross' }, true],
  [{ shape: ['..x', '..x', 'xxx'] }, true],
  [{ shape: ['xxx', '.x.'] }, false],
  [{ color: 1 }, true],
  [{ color: 2 }, false],
  [{ rank: 39 }, false],
  [{ rank: 41 }, true],
])('is made by an L of colour 1 with %j: %s', (madeBy, made) => {
  const game = sceneWith({ madeBy: { ...madeBy, points: 3 } }, '1211/#1##/#1##');
  const [{ candy }] = only(game.swap([0, 0], [0, 1]), 'create');
  expect([candy.tile ?? candy.kind, game.score]).toEqual(made ? ['t', 103] : ['wrapped', 300]);
});

describe('a blast', () => {
  const BOARD = '12345/34512/51t34/23451/45123';
  const fired = (blast, fields = {}, layout = BOARD) => {
    const legend = { t: { tile: 't', color: 2 }, ...fields.legend };
    const game = sceneWith({ colored: true, matches: false, blast }, layout, { ...fields, legend });
    return [game, hit(game, ...(layout === BOARD ? [2, 2] : [0, 0]))];
  };

  it.each([
    ['cell', 1],
    ['row', 5],
    ['column', 5],
    ['square', 9],
    ['large-square', 25],
    ['cross', 9],
    ['large-cross', 21],
    ['board', 25],
    ['color', 5],
    [['x.x'], 3],
    [['*.*', '...', '*.*'], 9],
  ])('of the area %j clears %i', (area, count) => {
    expect(only(fired({ area })[1], 'clear', 1)).toHaveLength(count);
  });

  it('ends its ray at a shield', () => {
    expect(look(fired({ area: ['..*'] }, { legend: { q: 'liquorice' } }, 't1q2')[0])).toBe('___2');
  });

  it('touches only the tiles that it names', () => {
    const blast = { area: 'row', only: ['liquorice'] };
    expect(look(fired(blast, { legend: { q: 'liquorice' } }, 't12q')[0])).toBe('_12_');
  });

  it('is aimed at so many cells, each once', () => {
    expect(only(fired({ area: 'cell', aim: 'random', count: 9 })[1], 'clear', 1)).toHaveLength(10);
  });

  it('makes tiles like a chessboard, where there is room', () => {
    const blast = { area: 'row', makes: ['frosting', 'liquorice'], hits: false };
    expect(look(fired(blast, { legend: { b: 'bomb' } }, 't123b')[0])).toBe('_lFlb');
  });

  it('paints the plain candies', () => {
    const blast = { area: 'row', paints: true, hits: false };
    expect(look(fired(blast, { legend: { s: ROW } }, 't1s34')[0])).toBe('_2s22');
  });
});

describe('a pairing', () => {
  const paired = (pairing, from, to) => {
    const tile = { blast: { area: 'column' }, pairings: [{ with: 'striped', ...pairing }] };
    const events = sceneWith(tile, 'ts1/234', { legend: { s: ROW } }).swap(from, to);
    return only(events, 'blast').map(({ at, pattern }) => `${pattern} ${at}`);
  };
  const cellBlast = { area: 'cell' };

  it.each([
    [{ blast: cellBlast }, ['cell 0,1']],
    [{ blast: cellBlast, times: 2 }, ['cell 0,1', 'cell 0,1']],
    [{ blast: cellBlast, spends: 'self' }, ['cell 0,1', 'row 0,0']],
    [{ blast: { area: 'partner' } }, ['row 0,1']],
    [{}, ['row 0,0', 'column 0,1']],
  ])('with %j fires %j', (pairing, blasts) => {
    expect(paired(pairing, [0, 0], [0, 1])).toEqual(blasts);
  });

  it('holds in the other direction, and centres on the cell swapped onto', () => {
    expect(paired({ blast: cellBlast }, [0, 1], [0, 0])).toEqual(['cell 0,0']);
  });

  it('of the level comes before a built-in one', () => {
    const tiles = { wrapped: { pairings: [{ with: 'bomb', blast: cellBlast }] } };
    const game = scene('wb1', { tiles, legend: { w: 'wrapped', b: 'bomb' } });
    expect(only(game.swap([0, 0], [0, 1]), 'blast')).toMatchObject([{ pattern: 'cell' }]);
  });
});

describe('after a move', () => {
  it.each([
    [{ does: 'spread', toward: 'right' }, '1t234', 2, '1ttt4'],
    [{ does: 'spread', tile: 'lock' }, 't12', 2, 'tL2'],
    [{ does: 'spread', toward: 'right', wait: 2 }, 't123', 3, 'tt23'],
    [{ does: 'move', toward: 'right' }, 't123', 2, '12t3'],
    [{ does: 'become', tile: 'frosting', wait: 2 }, 't1', 1, 't1'],
    [{ does: 'become', tile: 'frosting', wait: 2 }, 't1', 2, 'F1'],
    [{ does: 'break' }, 'tt1', 1, '__1'],
  ])('%j turns %s in %i moves to %s', (afterMove, layout, moves, after) => {
    const game = sceneWith({ afterMove }, layout);
    pass(game, moves);
    expect(look(game)).toBe(after);
  });

  it('a block that moves takes the candy', () => {
    const game = sceneWith({ place: 'block', afterMove: { does: 'move' } }, 't12');
    pass(game);
    expect(look(game)).toBe('_T2');
  });

  it('only one acts, if so declared', () => {
    const game = sceneWith({ afterMove: { does: 'break', one: true } }, 'tttt');
    expect(only(pass(game), 'clear')).toHaveLength(1);
  });

  it('a tile grows up to its layers', () => {
    const game = sceneWith({ layers: 3, afterMove: { does: 'grow' } }, 't', {
      legend: { t: { tile: 't', layers: 1 } },
    });
    expect(only(pass(game, 4), 'change').map(({ candy }) => candy.layers)).toEqual([2, 3]);
  });

  it('a tile takes another colour each time', () => {
    const game = sceneWith({ colored: true, afterMove: { does: 'recolor' } }, 't', { colors: 3 });
    const colors = only(pass(game, 8), 'change').map(({ candy }) => candy.color);
    expect(colors.join('')).toMatch(/^(?!.*(.)\1)[1-3]{8}$/);
  });

  it('a tile fires, and is hit too if the area has its cell', () => {
    const after = (area) => {
      const game = sceneWith({ blast: { area }, afterMove: { does: 'blast' } }, '1t2');
      pass(game);
      return look(game);
    };
    expect([after(['x.x']), after(['.xx'])]).toEqual(['_t_', '1__']);
  });

  it('tiles act in the order of their names, however they are written', () => {
    const tile = { afterMove: { does: 'spread' } };
    const game = scene('z1a', { tiles: { zed: tile, abe: tile }, legend: { z: 'zed', a: 'abe' } });
    pass(game);
    expect(look(game)).toBe('zaa');
  });

  it('nothing acts once the goals are met', () => {
    const goals = [{ type: 'score', target: 1 }];
    const game = sceneWith({ afterMove: { does: 'lose', wait: 1 } }, '1121t', { goals });
    game.swap([0, 3], [0, 2]);
    expect([game.status, cell(game, 0, 4).candy.timer]).toEqual(['won', 1]);
  });
});
