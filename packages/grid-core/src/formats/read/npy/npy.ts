/** The cells of a .npy file. Memory is taken as they arrive, never on the header's promise. */
import { GridfallError } from '../../../errors';
import type { Cells, Grid } from '../../../grid';
import type { Work } from '../../../internal/work';
import { END, type Cursor } from '../bytes/cursor';
import type { Settings } from '../cells/reading';
import { CellStore, reserveCells } from '../cells/store';
import { damaged, readNpyHeader, type NpyHeader } from './header';

const CELLS_A_SLICE = 2 ** 16;

function halfFloat(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits >> 15 ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25);
}

/** Gives the cell at a byte offset. A 64-bit integer past 2^53-1 is inexact, but never safe. */
function cellGetter(view: DataView, { type, littleEndian }: NpyHeader): (at: number) => number {
  const [low, high] = littleEndian ? [0, 4] : [4, 0];
  const getters: Record<string, (at: number) => number> = {
    b1: (at) => view.getUint8(at),
    u1: (at) => view.getUint8(at),
    i1: (at) => view.getInt8(at),
    u2: (at) => view.getUint16(at, littleEndian),
    i2: (at) => view.getInt16(at, littleEndian),
    u4: (at) => view.getUint32(at, littleEndian),
    i4: (at) => view.getInt32(at, littleEndian),
    u8: (at) =>
      view.getUint32(at + high, littleEndian) * 2 ** 32 + view.getUint32(at + low, littleEndian),
    i8: (at) =>
      view.getInt32(at + high, littleEndian) * 2 ** 32 + view.getUint32(at + low, littleEndian),
    f2: (at) => halfFloat(view.getUint16(at, littleEndian)),
    f4: (at) => view.getFloat32(at, littleEndian),
    f8: (at) => view.getFloat64(at, littleEndian),
  };
  return getters[type];
}

function badCell(
  value: number,
  index: number,
  { shape: [rows, cols], byColumns }: NpyHeader,
): GridfallError {
  const row = byColumns ? index % rows : Math.floor(index / cols);
  const col = byColumns ? Math.floor(index / rows) : index % cols;
  const remedy =
    Number.isInteger(value) && !Number.isSafeInteger(value)
      ? 'A float above 2^53-1 may already be rounded. Save the array as int64.'
      : 'Cells must be 0, 1, 2, …';
  return new GridfallError('bad-cell', `Row ${row}, column ${col} holds ${value}. ${remedy}`);
}

function* transpose(
  cells: Cells,
  { shape: [rows, cols], layers = 1 }: NpyHeader,
  largest: number,
): Work<Cells> {
  const data = Array.isArray(cells) ? cells.slice() : reserveCells(cells.length, largest);
  const TILE = 64;
  for (let top = 0, tiles = 0; top < rows; top += TILE) {
    for (let left = 0; left < cols; left += TILE) {
      const bottom = Math.min(top + TILE, rows);
      const right = Math.min(left + TILE, cols);
      for (let row = top; row < bottom; row++) {
        // In Fortran's order, a box's layer changes fastest of all.
        const from = (row % (rows / layers)) * layers + Math.floor(row / (rows / layers));
        for (let col = left; col < right; col++) data[row * cols + col] = cells[col * rows + from];
      }
      if (++tiles % 64 === 0) yield;
    }
  }
  return data;
}

function readCells(
  cursor: Cursor,
  header: NpyHeader,
  store: CellStore,
  count: number,
  signed = false,
): void {
  const view = new DataView(cursor.bytes.buffer);
  const cellAt = cellGetter(view, header);
  const { size } = header;
  const end = cursor.at + count * size;
  let { room } = store;
  for (let at = cursor.at; at < end; at += size) {
    const value = cellAt(at);
    if (value >>> 0 === value && value <= store.largest && store.count < room) {
      store.numbers[store.count++] = value;
      continue;
    }
    const isWhole = Number.isSafeInteger(value);
    if ((value < 0 && !signed) || (!isWhole && header.type.startsWith('f'))) {
      throw badCell(value, store.count, header);
    }
    // Adding 0 turns -0 into 0.
    if (isWhole) store.push(value + 0);
    else store.push(view[value < 0 ? 'getBigInt64' : 'getBigUint64'](at, header.littleEndian));
    ({ room } = store);
  }
  cursor.at = end;
}

/** `length` is that of the whole file, where it is known. */
export function* readNpy(cursor: Cursor, settings: Settings, length?: number): Work<Grid> {
  const header = readNpyHeader(cursor, settings);
  const { shape, size } = header;
  const total = shape[0] * shape[1];
  const cutShort = (): GridfallError =>
    damaged(`ends before the ${shape.join('x')} cells that it promises`);
  if (length !== undefined && cursor.offset + total * size > length) throw cutShort();
  const store = new CellStore();
  while (store.count < total) {
    cursor.peek();
    const held = Math.floor((cursor.end - cursor.at) / size);
    if (held === 0 || (cursor.drained && store.count + held < total)) throw cutShort();
    readCells(
      cursor,
      header,
      store,
      Math.min(held, total - store.count, CELLS_A_SLICE),
      settings.signed,
    );
    yield;
  }
  if (cursor.peek() !== END) throw damaged('goes on after its array');
  const cells = store.cells();
  const { layers, byColumns } = header;
  return {
    shape,
    data: byColumns ? yield* transpose(cells, header, store.largest) : cells,
    ...(layers && { layers }),
  };
}
