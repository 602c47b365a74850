/** A .npy file of int64, NumPy's own integer: sums of narrower cells would wrap there unseen. */
import { GridfallError } from '../../errors';
import type { Grid } from '../../grid';
import { sidesOf } from '../../layers';
import { NPY_MAGIC } from '../ascii';

const CELLS_A_CHUNK = 2 ** 15;

function header(sides: readonly number[]): Uint8Array {
  const dict = `{'descr': '<i8', 'fortran_order': False, 'shape': (${sides.join(', ')}), }`;
  // Version 1.0, then the dict's length, chosen so that the cells start at byte 128.
  const text = `${NPY_MAGIC}\x01\x00\x76\x00${dict.padEnd(0x75)}\n`;
  return Uint8Array.from(text, (char) => char.charCodeAt(0));
}

function encode(data: Grid['data'], start: number, count: number): Uint8Array {
  const view = new DataView(new ArrayBuffer(8 * count));
  for (let index = 0; index < count; index++) {
    const cell = data[start + index];
    if (typeof cell === 'bigint') view.setBigInt64(8 * index, cell, true);
    else {
      view.setInt32(8 * index, cell, true);
      if (cell >>> 0 !== cell) view.setInt32(8 * index + 4, Math.floor(cell / 2 ** 32), true);
    }
  }
  return new Uint8Array(view.buffer);
}

function* chunks(grid: Grid): Generator<Uint8Array, void> {
  const { shape, data, layers } = grid;
  yield header(layers ? sidesOf(grid) : shape);
  for (let start = 0; start < data.length; start += CELLS_A_CHUNK) {
    yield encode(data, start, Math.min(CELLS_A_CHUNK, data.length - start));
  }
}

export function writeNpy(grid: Grid): Iterable<Uint8Array> {
  const { data, shape } = grid;
  const index = Array.isArray(data)
    ? data.findIndex((cell) => BigInt.asIntN(64, cell) !== cell)
    : -1;
  if (index >= 0) {
    const where = `Row ${Math.floor(index / shape[1])}, column ${index % shape[1]}`;
    const reason = `${where} does not fit .npy's int64. Write text, such as .txt or .json.`;
    throw new GridfallError('limit', reason);
  }
  return { [Symbol.iterator]: () => chunks(grid) };
}
