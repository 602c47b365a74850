/**
 * Cells from a caller's arrays into ours, and back. Nearly every grid holds small numbers, so one
 * hopeful pass copies them as bytes, and only a grid that proves otherwise is read again.
 */
import { GridfallError } from '../errors';
import { allocateCells, type Cells } from '../grid';
import type { FlatInput } from '../input';

export type Lines = readonly ArrayLike<unknown>[];

function badCell(cell: unknown, index: number, cols: number): GridfallError {
  const where = `Row ${Math.floor(index / cols)}, column ${index % cols}`;
  if (Number.isInteger(cell) && (cell as number) > 0) {
    const reason = 'is above 2^53-1, so it may already be rounded. Pass the cells as bigints.';
    return new GridfallError('bad-cell', `${where}: ${cell as number} ${reason}`);
  }
  const numeric = typeof cell === 'number' || typeof cell === 'bigint';
  const kind = typeof cell === 'object' ? 'an object' : `a ${typeof cell}`;
  const shown = numeric || cell === null || cell === undefined ? String(cell) : kind;
  return new GridfallError('bad-cell', `${where} holds ${shown}. Cells must be 0, 1, 2, …`);
}

/** Copies numbers that have no bit outside `mask`, and gives up at the first other cell. */
function copySmall(lines: Lines, data: Uint8Array | Int32Array, mask: number): boolean {
  for (let row = 0, index = 0; row < lines.length; row++) {
    const line = lines[row];
    for (let at = 0, { length } = line; at < length; at++) {
      const cell = line[at];
      if (typeof cell !== 'number' || (cell & mask) !== cell) return false;
      data[index++] = cell;
    }
  }
  return true;
}

const MOST_LENT_CELLS = 4096;
/** The bytes last lent. Making a typed array can take longer than solving a small grid. */
let lent: Uint8Array | undefined;

/**
 * The cells of lines that hold only numbers below 2^31, or else nothing. With `lend`, they may be
 * overwritten by the next such call.
 */
export function gatherSmall(lines: Lines, count: number, lend: boolean): Cells | undefined {
  const bytes = lend && lent?.length === count ? lent : new Uint8Array(count);
  // A getter among the lines may itself come through here.
  if (lend) lent = undefined;
  const fits = copySmall(lines, bytes, 0xff);
  if (lend && count <= MOST_LENT_CELLS) lent = bytes;
  if (fits) return bytes;
  const words = new Int32Array(count);
  return copySmall(lines, words, 0x7fffffff) ? words : undefined;
}

/** Checks and copies the cells of any lines, and says whether any was a bigint. */
export function gather(
  lines: Lines,
  count: number,
  cols: number,
  signed = false,
): [Cells, boolean] {
  let largest: number | bigint = 0;
  let bigints = false;
  let index = 0;
  for (const line of lines) {
    for (let at = 0; at < line.length; at++, index++) {
      const cell = line[at] as number | bigint;
      if (typeof cell === 'bigint') bigints = true;
      else if (!Number.isSafeInteger(cell)) throw badCell(cell, index, cols);
      if (cell < 0 && !signed) throw badCell(cell, index, cols);
      // A negative cell needs more than a byte.
      const size = cell >= 0 ? cell : cell > -0x100 ? 0x100 : -cell;
      if (size > largest) largest = size;
    }
  }
  const data = allocateCells(count, largest);
  const wide = Array.isArray(data);
  index = 0;
  for (const line of lines) {
    for (let at = 0; at < line.length; at++) {
      const cell = line[at] as number | bigint;
      // Adding 0 turns -0 into 0, for kernels that compare bits.
      data[index++] = wide ? BigInt(cell) : Number(cell) + 0;
    }
  }
  return [data, bigints];
}

/** Whole numbers of either sign, in the narrowest cells that hold them. */
export function narrowCells(cells: ArrayLike<number | bigint>): Cells {
  return gather([cells], cells.length, cells.length, true)[0];
}

type Kind = new (length: number) => (number | bigint)[];

/** `count` cells from `start`, in the same kind of array as `like`. */
export function scatter(
  data: Cells,
  start: number,
  count: number,
  like: object,
  bigints: boolean,
): FlatInput {
  const typed = ArrayBuffer.isView(like);
  // The species of Node's Buffer can be constructed without a warning, as Buffer itself cannot.
  const Kind = (typed ? like.constructor : Array) as Kind & { [Symbol.species]: Kind };
  const cells = new Kind[Symbol.species](count);
  const wide = typed ? typeof cells[0] === 'bigint' : bigints;
  if (typed && !wide && !Array.isArray(data)) {
    (cells as unknown as Uint8Array).set(data.subarray(start, start + count));
  } else for (let at = 0; at < count; at++) cells[at] = (wide ? BigInt : Number)(data[start + at]);
  return cells;
}
