import { Random, runJob } from '@gridfall/grid-core';
import { expect, test } from 'vitest';
import { fold } from '../../test/fold';
import { make } from '../../test/piles';
import { stabilizeRecord, verify } from '../index';
import { coarserProblem, textureOf } from './guess';
import { indexOf } from './layout';
import { coarserLayout } from './resample';

const weave = (row, col) => (row % 3 ? col % 2 : 9);

test('a pattern is found through flaws and sinks', () => {
  const start = make(60, 50, (row, col) => (row + col === 0 ? 500 : weave(row, col)));
  const mask = make(60, 50, (row, col) => Number(row < 40 || col < 20));
  const tile = Float64Array.of(9, 9, 0, 1, 0, 1);
  expect(runJob(textureOf(fold(start, { mask })))).toEqual({ rows: 3, cols: 2, tile });
});

test('noise and flat sand are no pattern', () => {
  const random = new Random(1);
  expect(runJob(textureOf(fold(make(60, 50, () => random.below(10)))))).toBe('rough');
  expect(runJob(textureOf(fold(make(60, 50, (row, col) => (row + col ? 2 : 9)))))).toBe('mixed');
});

test('the coarser copy has the pattern at its own size', () => {
  const problem = fold(make(60, 50, weave));
  const layout = coarserLayout(problem.layout);
  const { sand } = runJob(coarserProblem(problem, layout, runJob(textureOf(problem))));
  const [rows, cols] = [layout.rows.kept, layout.cols.kept];
  const copy = make(rows, cols, (row, col) => sand[indexOf(layout, row, col)]);
  expect(copy).toEqual(make(rows, cols, weave));
});

test.each(['rectangle', 'cylinder', 'torus'])('patterns settle exactly on a %s', (topology) => {
  const mask = make(121, 121, (row, col) => Number(Math.hypot(row - 60, col - 60) > 9));
  const chessboard = (row, col) => (row + col === 0 ? 4000 : 8 * ((row + col) % 2));
  for (const start of [make(121, 121, weave), make(121, 121, chessboard)]) {
    const { grid, odometer } = stabilizeRecord(start, { mask, topology });
    expect(verify(start, grid, odometer, { mask, topology })).toEqual({ valid: true });
  }
});
