import { toRows } from '@gridfall/grid-core';
import { expect, test } from 'vitest';
import { makePile } from '..';

const point = (row, col, grains) => ({ row, col, grains });

test('points add to the fill and to each other, in the least box that holds them', () => {
  const points = [point(-1, 2, 300), point(0, 0, 1), point(0, 0, -9)];
  const { grid, origin } = makePile({ fill: 2, points });
  expect(toRows(grid)).toEqual([
    [2, 2, 302],
    [-6, 2, 2],
  ]);
  expect(origin).toEqual([-1, 0]);
});

test('a sum past 2^53 is exact', () => {
  const points = [point(0, 1, 2 ** 53 - 1), point(0, 1, 2)];
  expect(makePile({ shape: [1, 2], points }).grid.data).toEqual([0n, 2n ** 53n + 1n]);
});

test.each([
  [{ shape: [2, 2], points: [point(2, 0, 1)] }, 'bad-option'],
  [{ points: [] }, 'bad-option'],
  [{ shape: [2, 2], fil: 1 }, 'bad-option'],
  [{ points: [point(0, 0, 1), point(1e6, 1e6, 1)] }, 'limit'],
])('refuses %j', (options, code) => {
  expect(() => makePile(options)).toThrow(expect.objectContaining({ code }));
});
