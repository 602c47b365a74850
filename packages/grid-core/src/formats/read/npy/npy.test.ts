import { expect, test } from 'vitest';
import { toRows } from '../../../grid';
import { readGrid } from '..';

function npy(descr, shape, cells, { fortran = false, version = 1 } = {}) {
  const dict = `{'descr': '${descr}', 'fortran_order': ${fortran ? 'True' : 'False'}, 'shape': ${shape}, }\n`;
  const length = [dict.length, ...new Array(version === 1 ? 1 : 3).fill(0)];
  const body = Buffer.from(cells.buffer.slice());
  const bits = 8 * cells.BYTES_PER_ELEMENT;
  if (descr.startsWith('>')) body[`swap${bits}`]();
  const start = Buffer.from([0x93, ...Buffer.from('NUMPY'), version, 0, ...length]);
  return Buffer.concat([start, Buffer.from(dict), body]);
}

test.each([
  ['b1', Uint8Array.of(0, 1), '0,1'],
  ['u1', Uint8Array.of(0, 255), '0,255'],
  ['i1', Int8Array.of(1, 127), '1,127'],
  ['u2', Uint16Array.of(1, 65535), '1,65535'],
  ['i2', Int16Array.of(1, 32767), '1,32767'],
  ['u4', Uint32Array.of(1, 2 ** 32 - 1), '1,4294967295'],
  ['i4', Int32Array.of(1, 2 ** 31 - 1), '1,2147483647'],
  ['u8', BigUint64Array.of(1n, 2n ** 64n - 1n), '1,18446744073709551615'],
  ['i8', BigInt64Array.of(2n ** 53n + 1n, 7n), '9007199254740993,7'],
  ['f2', Uint16Array.of(0x4200, 0x7bff), '3,65504'],
  ['f4', Float32Array.of(-0, 2 ** 24), '0,16777216'],
  ['f8', Float64Array.of(4, 2 ** 53 - 1), '4,9007199254740991'],
])('reads %s in both byte orders', (type, cells, expected) => {
  for (const order of cells.BYTES_PER_ELEMENT === 1 ? '|' : '<>') {
    expect(readGrid(npy(order + type, '(1, 2)', cells)).grid.data.join()).toBe(expected);
  }
});

test('reads Fortran order, later versions, and a flat array with a shape', () => {
  const cells = Uint8Array.from({ length: 70 * 130 }, (_, index) => index % 251);
  const rows = toRows(readGrid(npy('|u1', '(70, 130)', cells, { fortran: true, version: 3 })).grid);
  expect(rows.every((line, row) => line.every((cell, col) => cell === cells[col * 70 + row]))).toBe(
    true,
  );
  const flat = npy('|u1', '(4,)', Uint8Array.of(1, 2, 3, 4), { version: 2 });
  expect(readGrid(flat, { shape: [2, 2] }).grid.shape).toEqual([2, 2]);
});

const TWO = Uint8Array.of(1, 2);

test.each([
  ['bad-cell', 'Row 0, column 1 holds -1', npy('<i8', '(1, 2)', BigInt64Array.of(0n, -1n))],
  [
    'bad-cell',
    'Row 1, column 0 holds 0.5',
    npy('<f4', '(2, 2)', Float32Array.of(0, 0.5, 0, 0), { fortran: true }),
  ],
  ['bad-cell', 'NaN', npy('<f8', '(1, 1)', Float64Array.of(NaN))],
  ['bad-cell', 'int64', npy('<f8', '(1, 1)', Float64Array.of(2 ** 53))],
  ['bad-cell', 'dtype', npy('|O', '(1, 2)', TWO)],
  ['bad-shape', '{ shape', npy('|u1', '(2,)', TWO)],
  ['bad-shape', '3 dimensions', npy('|u1', '(1, 1, 2)', TWO)],
  ['empty', 'no cells', npy('|u1', '(0, 2)', new Uint8Array(0))],
  ['limit', '16384x16384', npy('|u1', '(99999, 99999)', TWO)],
  ['bad-file', 'promises', npy('<i8', '(16384, 16384)', TWO)],
  ['bad-file', 'goes on', npy('|u1', '(1, 1)', TWO)],
  ['bad-file', 'version 4', npy('|u1', '(1, 2)', TWO, { version: 4 })],
  ['bad-file', 'header', npy('|u1', '(1, 2)', TWO).subarray(0, 30)],
])('refuses with %s: %s', (code, words, bytes) => {
  const refusal = expect.objectContaining({ code, message: expect.stringContaining(words) });
  expect(() => readGrid(bytes)).toThrow(refusal);
  expect(() => readGrid([bytes])).toThrow(refusal);
});
