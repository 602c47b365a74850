import { batchJob, runJob } from '@gridfall/grid-core';
import { expect, it } from 'vitest';
import { Game, playtest, playtestBatch } from '../index';

const LEVEL = {
  ...{
    version: 1,
    colors: 5,
    moves: 6,
    goals: [{ type: 'jelly' }, { type: 'score', target: 100 }],
  },
  layout: ['-.....', '......', '......', '......', '......'],
  jelly: ['......', '......', '..11..', '......', '.1..2.'],
};
const lastMove = (view) => view.moves.at(-1);

it('tells of wins and losses what playing the games one by one does', () => {
  const rows = [];
  const batch = playtestBatch([LEVEL], { games: 300, bot: lastMove, heatMap: true, maxMoves: 60 });
  const [record] = runJob(batchJob(batch, (row) => rows.push(row)));
  const states = rows.map(({ seed }) => {
    const game = new Game(LEVEL, { seed });
    while (game.status === 'playing') game.advance(lastMove(game.view()));
    return game.state;
  });
  const [won, lost] = ['won', 'lost'].map((end) => states.filter(({ status }) => status === end));
  const ends = (values) => {
    const sorted = values.toSorted((a, b) => a - b);
    return { min: sorted[0], p50: sorted[Math.ceil(sorted.length / 2) - 1], max: sorted.at(-1) };
  };
  expect(record.wonScores).toMatchObject(ends(won.map(({ score }) => score)));
  expect(record.lostScores).toMatchObject(ends(lost.map(({ score }) => score)));
  expect(record.nearness).toMatchObject(ends(lost.map(({ goals }) => goals[0].progress / 5)));
  const left = states[0].cells.map((line, row) =>
    line.map(({ terrain }, col) =>
      terrain === 'gap'
        ? null
        : lost.filter(({ cells }) => cells[row][col].jelly).length / lost.length,
    ),
  );
  expect(record.heatMap).toEqual({ games: lost.length, cells: left, tiles: { jelly: left } });
  const rateAt = (moves) => playtest({ ...LEVEL, moves }, { games: 300, bot: lastMove }).winRate;
  expect(rateAt(record.limits.p50)).toBeGreaterThanOrEqual(0.5);
  expect(rateAt(record.limits.p50 - 1)).toBeLessThan(0.5);
});

it('has no figures for what did not happen', () => {
  const record = playtest({ ...LEVEL, goals: [{ type: 'score', target: 1e9 }] }, { games: 3 });
  expect(record).toMatchObject({ wonScores: null, limits: { p25: null } });
  expect(record).not.toHaveProperty('heatMap');
});

it('plays an endless level for as many moves as it is told', () => {
  const level = { version: 2, rows: 8, cols: 8, colors: 5, goals: [] };
  expect(playtest(level, { games: 2, maxMoves: 7 }).movesPlayed).toBe(14);
  expect(() => playtest(level, { games: 2 })).toThrow('maxMoves: A level has no move limit');
});
