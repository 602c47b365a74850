import { expect, test } from 'vitest';
import { formatGrid, writeGrid } from '.';

const square = (data) => ({ shape: [2, 2], data });
const GRID = square(Uint8Array.of(0, 1, 2, 3));
const SPACES = { notation: 'table', separator: ' ' };
const NPY = { notation: 'npy' };

test.each([
  [SPACES, '0 1\n2 3\n'],
  [{ notation: 'table', separator: ';' }, '0;1\n2;3\n'],
  [{ notation: 'table', separator: '' }, '01\n23\n'],
  [{ notation: 'json', layout: 'nested' }, '[[0,1],[2,3]]\n'],
  [{ notation: 'json', layout: 'flat' }, '[0,1,2,3]\n'],
  [{ notation: 'json', layout: 'shaped' }, '{"shape":[2,2],"data":[0,1,2,3]}\n'],
  [{ notation: 'numpy' }, '[[0 1]\n [2 3]]\n'],
  [{ notation: 'numpy-array' }, 'array([[0, 1],\n       [2, 3]])\n'],
  [{ notation: 'matlab' }, '[0 1; 2 3]\n'],
  [{ notation: 'mathematica' }, '{{0,1},{2,3}}\n'],
  [{ notation: 'map', spaced: false }, '.W\n#F\n'],
  [{ notation: 'map', spaced: true }, '. W\n# F\n'],
])('writes %j', (form, text) => {
  expect(formatGrid(GRID, form)).toBe(text);
});

test('writes negative and large cells with every digit', () => {
  const cells = Int32Array.of(-(2 ** 31), -1, 2 ** 31 - 1, 10);
  expect(formatGrid(square(cells), SPACES)).toBe('-2147483648 -1\n2147483647 10\n');
  expect(formatGrid(square([10n ** 400n, 0n, 1n, 2n]), SPACES)).toBe(`${10n ** 400n} 0\n1 2\n`);
});

test('falls back to spaces where a cell has no symbol', () => {
  const digits = { notation: 'table', separator: '' };
  expect(formatGrid(square(Uint8Array.of(1, 10, 2, 3)), digits)).toBe('1 10\n2 3\n');
  expect(formatGrid(square(Int32Array.of(1, -1, 2, 3)), digits)).toBe('1 -1\n2 3\n');
  expect(formatGrid(square(Uint8Array.of(1, 4, 2, 3)), { notation: 'map' })).toBe('1 4\n2 3\n');
});

test('writes .npy as little-endian int64', () => {
  const cells = [-1, 2 ** 53 - 1, -(2 ** 40), 2 ** 31];
  const file = Buffer.concat([...writeGrid(square(Float64Array.from(cells)), NPY)]);
  expect(file.toString('latin1', 0, 128)).toMatch(
    /^\x93NUMPY.{2}v.\{'descr': '<i8', 'fortran_order': False, 'shape': \(2, 2\), \} +\n$/,
  );
  expect(cells.map((_, index) => Number(file.readBigInt64LE(128 + 8 * index)))).toEqual(cells);
});

test.each([
  ['limit', square([0n, 2n ** 63n, 0n, 0n]), NPY],
  ['bad-cell', square(Float64Array.of(0, 0.5, 0, 0)), SPACES],
  ['bad-shape', square(Uint8Array.of(1)), SPACES],
  ['bad-shape', undefined, SPACES],
  ['bad-option', GRID, { notation: 'table', separator: '|' }],
  ['bad-option', GRID, undefined],
])('refuses with %s before any byte is asked for', (code, grid, form) => {
  expect(() => writeGrid(grid, form)).toThrow(expect.objectContaining({ code }));
});

test('.npy is no string', () => {
  expect(() => formatGrid(GRID, NPY)).toThrow(/writeGrid/);
});
