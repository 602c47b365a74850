import { expect, it } from 'vitest';
import { only } from '../../test/games';
import { HOSTILE_LEVELS } from '../../test/hostile-levels';
import { hit, look, pass, scene, sceneWith } from '../../test/scenes';
import { Game } from '../index';

const lastStep = (events, type) => only(events, type).at(-1).step;
const open = (side, fields) => ({
  version: 2,
  rows: side,
  cols: side,
  colors: 9,
  goals: [],
  ...fields,
});

it('lets tiles leave nothing from the 30th step', () => {
  const game = scene('1121', { tiles: { candy: { leaves: 'candy' } } });
  const events = game.swap([0, 3], [0, 2]);
  expect([lastStep(events, 'create'), lastStep(events, 'clear'), look(game)]).toEqual([
    29,
    30,
    '___2',
  ]);
});

it('lets nothing come in from the 200th step', () => {
  const game = scene('1', { cannons: [{ at: [[0, 0]], brings: ['ingredient'] }] });
  const events = hit(game, 0, 0);
  expect([lastStep(events, 'spawn'), lastStep(events, 'exit'), look(game)]).toEqual([
    199,
    200,
    '_',
  ]);
});

it('lets hooks rest from the 200th step', () => {
  const steps = [];
  const afterStep = (board) => {
    steps.push(board.step);
    board.put([0, 0], 'candy');
    board.hit([0, 0]);
  };
  hit(scene('1', { hooks: { imp: 1 } }, { hooks: [{ name: 'imp', version: 1, afterStep }] }), 0, 0);
  expect([steps.length, steps.at(-1)]).toEqual([199, 199]);
});

it('lets no tile act once a turn has had 200 steps', () => {
  const game = sceneWith({ afterMove: { does: 'lose', wait: 1 } }, 'pt', {
    tiles: { plug: { hitBy: ['tap'] } },
    legend: { p: 'plug' },
    cannons: [{ at: [[0, 0]], brings: ['ingredient'] }],
  });
  game.tap([0, 0]);
  expect(game.status).toBe('playing');
});

it('fires no blast once a turn has blasted a million cells, and fires again in the next', () => {
  const game = new Game(open(50, { spawners: [], tiles: { candy: { blast: { area: 'board' } } } }));
  const blasts = (each) =>
    only(hit(each, 0, 0), 'blast').filter(({ pattern }) => pattern === 'board');
  expect(blasts(game)).toHaveLength(1e6 / 2500);
  const refilled = new Game({ ...game.level, spawners: undefined });
  expect([blasts(refilled).length, blasts(refilled).length]).toEqual([400, 400]);
});

it('keeps at most 64 ingredients waiting', () => {
  const game = new Game({
    ...{ version: 2, colors: 9, goals: [{ type: 'ingredients', target: 999 }] },
    layout: ['.'.repeat(40), '.'.repeat(40), '.'.repeat(40), '@'.repeat(40), '@'.repeat(40)],
    exits: Array.from({ length: 80 }, (_, at) => [3 + (at % 2), at >> 1]),
    spawners: [],
    entries: Array.from({ length: 80 }, (_, at) => [at % 2, at >> 1]),
    gravity: ['^', '^', '^', 'v', 'v'].map((arrow) => arrow.repeat(40)),
  });
  const events = game.play({ type: 'add-moves', count: 1 });
  expect(only(events, 'create').filter(({ candy }) => candy.kind === 'ingredient')).toHaveLength(
    64,
  );
});

it('fires at most 100 spare moves in a finale', () => {
  const fields = { moves: 500, goals: [{ type: 'score', target: 1 }], finale: ['pop'] };
  const game = new Game(open(12, { ...fields, tiles: { pop: { blast: { area: 'cell' } } } }));
  const made = only(game.play(game.hint()), 'create').filter(({ candy }) => candy.tile === 'pop');
  expect([made.length, game.movesLeft]).toEqual([100, 499]);
});

it('leaves out a slide that would bring a piece round again', () => {
  const game = scene('1#/2_/#_', { slides: true, portals: [{ from: [2, 1], to: [0, 0] }] });
  pass(game);
  expect(look(game)).toBe('1#/2_/#_');
});

it.each(HOSTILE_LEVELS)(
  'ends a turn on the largest board, with %s',
  (_, level) => {
    const game = new Game(level);
    const move = game.legalMoves().at(-1);
    if (move) game.advance(move);
    expect(game.movesLeft).toBe(move ? 999 : 1000);
  },
  120_000,
);
