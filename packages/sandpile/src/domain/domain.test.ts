import { expect, test } from 'vitest';
import { isLive, neighbor, SINK, resolveDomain } from './domain';

/** The four neighbours of each cell in turn. A masked cell has none. */
function table(shape, options) {
  const domain = resolveDomain({ shape }, options);
  return Array.from({ length: 4 * shape[0] * shape[1] }, (_, edge) =>
    isLive(domain, edge >> 2) ? neighbor(domain, edge >> 2, edge & 3) : SINK,
  );
}

test('edges leave a rectangle and end at masked cells', () => {
  expect(table([1, 2])).toEqual([-1, 1, -1, -1, -1, -1, -1, 0]);
  expect(table([1, 2], { mask: [[7, 0]] })).toEqual(Array(8).fill(-1));
});

test('wrapping joins a side of 2 twice, and a side of 1 to itself', () => {
  expect(table([1, 2], { topology: 'cylinder' })).toEqual([-1, 1, -1, 1, -1, 0, -1, 0]);
  expect(table([2, 1], { topology: 'torus' })).toEqual([1, 0, 1, 0, 0, 1, 0, 1]);
});

test('only a torus with no masked cell lacks a sink', () => {
  expect(resolveDomain({ shape: [1, 2] }, { topology: 'torus', mask: [1, 1] }).hasSink).toBe(false);
  expect(resolveDomain({ shape: [1, 2] }, { topology: 'torus', mask: [1, 0] }).hasSink).toBe(true);
  expect(resolveDomain({ shape: [1, 2] }, { topology: 'cylinder' }).hasSink).toBe(true);
});

test('bad options are refused', () => {
  expect(() => resolveDomain({ shape: [2, 2] }, { mask: [[1, 1]] })).toThrow(
    "the pile's shape, 2x2",
  );
  expect(() => resolveDomain({ shape: [1, 1] }, { mask: [[-1]] })).toThrow('In the mask');
  expect(() => resolveDomain({ shape: [2, 2] }, { topology: 'sphere' })).toThrow(
    '"cylinder", "torus"',
  );
});
