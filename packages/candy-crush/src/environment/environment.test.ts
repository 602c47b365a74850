import { Random } from '@gridfall/grid-core';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { draw, EXAMPLE_LEVELS, randomLevel } from '../../test/games';
import { PlainEpisode } from '../../test/plain-episode';
import { Environment, Game } from '../index';

const FOLDER = new URL('../../../../examples/mechanics/', import.meta.url);
const MECHANICS = readdirSync(FOLDER).map((name) => [
  name,
  readFileSync(new URL(name, FOLDER), 'utf8'),
]);
const SEED = Number(process.env.GRIDFALL_TEST_SEED ?? 0);
const REWARD = { progress: 3, score: 0.25, win: 7, loss: -5, move: -0.5, illegal: -2 };
const LEVEL = {
  ...{ version: 1, rows: 5, cols: 6, colors: 4, moves: 2 },
  goals: [{ type: 'score', target: 1e6 }],
};
const ENDLESS = { ...LEVEL, version: 2, moves: undefined, goals: [] };

const maskOf = ({ timeStep, actionCount }, game) =>
  timeStep.mask.subarray(game * actionCount, (game + 1) * actionCount);
const firstLegal = (environment) =>
  Array.from({ length: environment.games }, (_, game) => maskOf(environment, game).indexOf(1));

/** One game's part of the time step, in the twin's form. */
function seenIn(environment, game) {
  const { planes, counters, mask, ...rest } = environment.timeStep;
  const { planeNames, counterNames, level } = environment;
  const area = level.rows * level.cols;
  const values = {};
  planeNames.forEach((name, plane) => {
    const start = (game * planeNames.length + plane) * area;
    planes.subarray(start, start + area).forEach((value, at) => {
      if (value) values[`${name} ${at}`] = value;
    });
  });
  return {
    ...Object.fromEntries(Object.entries(rest).map(([name, each]) => [name, each[game]])),
    planes: values,
    counters: Object.fromEntries(
      counterNames.map((name, at) => [name, counters[game * counterNames.length + at]]),
    ),
    mask: maskOf({ ...environment, timeStep: { mask } }, game).join(''),
  };
}

function expectTwins(level, seed, steps, hooks = []) {
  const options = { reward: REWARD, maxSteps: 18, hooks };
  const more = { games: 2, illegal: 'ignore', autoReset: true };
  const environment = new Environment(level, { ...options, ...more });
  const random = new Random(seed, 5);
  environment.reset(seed);
  const twins = [seed, seed + 1].map((each) => new PlainEpisode(level, each, options));
  for (let step = 0; step < steps; step++) {
    const actions = twins.map((twin, game) => {
      const seen = twin.observe();
      expect(seenIn(environment, game)).toEqual(seen);
      if (twin.isOver) expect(environment.save(game)).toEqual(twin.game.save());
      const legal = [...seen.mask].flatMap((bit, action) => (bit === '1' ? [action] : []));
      const strays = legal.length === 0 || random.below(8) === 0;
      return strays ? random.below(seen.mask.length) : legal[random.below(legal.length)];
    });
    const { seed: seeds } = environment.step(actions);
    twins.forEach((twin, game) => {
      if (twin.isOver) twins[game] = new PlainEpisode(level, seeds[game], options);
      else twin.step(actions[game]);
    });
  }
}

describe('it equals its twin on Game', () => {
  it.each([...EXAMPLE_LEVELS, ...MECHANICS])('%s', (_, level) => expectTwins(level, SEED, 40));

  it('random levels', () => {
    for (let at = 60 * SEED; at < 60 * (SEED + 1); at++) expectTwins(randomLevel(at), at, 20);
  });

  it('an endless level with colours, layers and timers in every place, and a hook', () => {
    const tile = (place) => ({
      ...{ place, colored: true, layers: 3 },
      afterMove: { does: 'recolor', wait: 3 },
    });
    const level = {
      ...ENDLESS,
      tiles: {
        moss: tile('under'),
        net: tile('over'),
        'stone-1': tile('block'),
        egg: tile('piece'),
      },
      legend: { m: 'moss', n: ['moss', 'egg', 'net'], s: 'stone-1', e: 'egg' },
      layout: ['..e...', '.m..n.', '......', '..s...', 'm....e'],
      hooks: { tax: 1 },
    };
    const afterMove = (board) => {
      board.hit([board.random.below(5), 0]);
      if (board.random.below(20) === 0) board.lose();
    };
    expectTwins(level, SEED, 60, [{ name: 'tax', version: 1, afterMove }]);
  });
});

it('gives a game the same episodes alone as among others', () => {
  const [one, many] = [1, 3].map((games) => new Environment(LEVEL, { games, autoReset: true }));
  one.reset(9);
  many.reset([4, 2 ** 53 - 1, 9]);
  const seeds = new Set();
  for (let step = 0; step < 12; step++) {
    expect(seenIn(many, 2)).toEqual(seenIn(one, 0));
    seeds.add(one.timeStep.seed[0]);
    for (const each of [one, many]) each.step(firstLegal(each));
  }
  expect(seeds.size).toBe(4);
  expect(many.reset().seed[2]).toBe(one.reset().seed[0]);
});

it('turns each move into its action and back', () => {
  const environment = new Environment(LEVEL);
  const { mask } = environment.reset();
  for (const move of new Game(LEVEL).legalMoves().flatMap((each) => [each, each.toReversed()])) {
    expect(mask[environment.actionOf(move)]).toBe(1);
    expect(environment.moveOf(environment.actionOf(move))).toEqual(move);
  }
  expect(() => environment.actionOf(JSON.parse('[[0,0],[1,1]]'))).toThrow('two neighbours');
});

it.each([
  [0, 'actions[1]: 0 drags (0, 0) onto (-1, 0), which is not legal now.'],
  [149, '149 taps (4, 5)'],
  ...[150, -1, 1.5, NaN, '3', null, 2n].map((action) => [action, 'a whole number from 0 to 149']),
])('refuses the action %s, and changes no game', (action, words) => {
  const environment = new Environment(LEVEL, { games: 2 });
  const before = structuredClone(environment.reset(1));
  expect(() => environment.step([firstLegal(environment)[0], action])).toThrow(words);
  expect(environment.timeStep).toEqual(before);
  expect(environment.save(0).actions).toEqual([]);
});

it('refuses calls out of order, and lists of the wrong length', () => {
  const environment = new Environment(LEVEL);
  expect(() => environment.step(0)).toThrow('Call reset first');
  expect(() => environment.save()).toThrow('Call reset first');
  expect(() => environment.reset([1, 2])).toThrow('a list of 1');
  environment.reset();
  expect(() => environment.step(Int32Array.of(1, 2))).toThrow('a list of 2. Write a list of 1');
  for (let move = 0; move < 2; move++) environment.step(firstLegal(environment));
  expect(() => environment.step(0)).toThrow('The episode has ended');
});

it.each([
  [{ games: 0 }, 'games'],
  [{ reward: { wins: 1 } }, 'Did you mean "win"'],
  [{ reward: { win: NaN } }, 'reward.win'],
  [{ illegal: 'skip' }, '"ignore"'],
  [{ games: 65_536 }, 'would pass 256 MiB'],
])('refuses the options %j', (options, words) => {
  expect(() => new Environment({ ...LEVEL, rows: 30, cols: 30 }, options)).toThrow(words);
});

it('lets a game that has ended wait for the others', () => {
  const environment = new Environment(LEVEL, { games: 2, illegal: 'ignore' });
  environment.reset();
  for (let move = 0; move < 2; move++) environment.step([firstLegal(environment)[0], 0]);
  const { terminated, reward } = environment.step(firstLegal(environment));
  expect([...terminated, reward[0]]).toEqual([1, 0, 0]);
  expect(environment.save(0).actions).toHaveLength(2);
});

it('pays for points in an endless level, and truncates it after 1000 steps', () => {
  const environment = new Environment(ENDLESS);
  const { reward, truncated, score } = environment.reset();
  let sum = 0;
  for (; !truncated[0]; sum += reward[0]) environment.step(firstLegal(environment));
  expect(environment.save().actions).toHaveLength(1000);
  expect(sum).toBeCloseTo(score[0] / 1000);
});

it('ends at its first step a game that is over as it is dealt', () => {
  const environment = new Environment(draw('12/34'));
  const { mask, terminated } = environment.reset();
  expect([mask.includes(1), terminated[0]]).toEqual([false, 0]);
  expect(environment.step(-1).terminated[0]).toBe(1);
});

it('needs a reset after a hook has thrown, as one that steps its own environment does', () => {
  let meddles = true;
  const afterMove = () => void (meddles && environment.step(0));
  const hooks = [{ name: 'meddler', version: 1, afterMove }];
  const environment = new Environment({ ...ENDLESS, hooks: { meddler: 1 } }, { hooks });
  environment.reset();
  expect(() => environment.step(firstLegal(environment))).toThrow('A hook cannot');
  expect(() => environment.step(0)).toThrow('mid-turn. Call reset');
  meddles = false;
  environment.reset();
  expect(environment.step(firstLegal(environment)).score[0]).toBeGreaterThan(0);
});
