/**
 * Cells as they arrive, in the narrowest array so far. It grows fourfold: the part of a fresh array
 * that was never written takes no memory, so a large step wastes little and saves copies.
 */
import { GridfallError, type Place } from '../../../errors';
import { allocateCells, type Cells } from '../../../grid';
import { MAX_BIGINT_CELLS, MAX_CELLS } from '../../../limits';

export type NumberCells = Exclude<Cells, bigint[]>;

/** Like `allocateCells`, but a lack of memory is our error. */
export function reserveCells(count: number, largest: number | bigint, place?: Place): Cells {
  try {
    return allocateCells(count, largest);
  } catch {
    throw new GridfallError('limit', 'There is not enough memory. Use a smaller grid.', place);
  }
}

export class CellStore {
  count = 0;
  /** Tight loops write here: values up to `largest`, at indexes below `room`. */
  numbers: NumberCells = new Uint8Array(4096);
  largest = 0xff;
  private bigints?: bigint[];
  private readonly smallBigints: bigint[] = [];

  /** Tight loops stop at cell number `fence`, so that it is added by `push`. */
  constructor(private readonly fence = Infinity) {}

  get room(): number {
    return this.bigints ? 0 : Math.min(this.numbers.length, this.fence);
  }

  /** `value` is a bigint only if its size is above 2^53-1. */
  push(value: number | bigint, place?: Place): void {
    const isBig = typeof value === 'bigint' || this.bigints !== undefined;
    if (this.count >= (isBig ? MAX_BIGINT_CELLS : MAX_CELLS)) {
      const most = isBig
        ? `with a cell above 2^53-1 may have ${MAX_BIGINT_CELLS} cells (4096x4096)`
        : `may have ${MAX_CELLS} cells (16384x16384)`;
      throw new GridfallError('limit', `A grid ${most} at most. Use a smaller one.`, place);
    }
    if (isBig) {
      this.bigints ??= Array.from(this.numbers.subarray(0, this.count), (cell) =>
        this.toBigint(cell),
      );
      this.bigints[this.count++] = this.toBigint(value);
      return;
    }
    // A negative cell needs more than a byte.
    const size = value < 0 ? Math.max(-value, 0x100) : value;
    if (size > this.largest || this.count === this.numbers.length) this.grow(size, place);
    this.numbers[this.count++] = value;
  }

  /** Small cells share their bigints: one huge cell among millions of zeros is the usual case. */
  private toBigint(value: number | bigint): bigint {
    if (typeof value === 'bigint' || value > 0xff || value < 0) return BigInt(value);
    return (this.smallBigints[value] ??= BigInt(value));
  }

  private grow(value: number, place?: Place): void {
    const { numbers, count } = this;
    if (value > this.largest)
      this.largest = value < 2 ** 31 ? 2 ** 31 - 1 : Number.MAX_SAFE_INTEGER;
    const length = count === numbers.length ? 4 * count : numbers.length;
    this.numbers = reserveCells(length, this.largest, place) as NumberCells;
    this.numbers.set(numbers.subarray(0, count));
  }

  /** The cells so far. The very largest grids are not copied to shed their spare room. */
  cells(): Cells {
    const { numbers, count } = this;
    return (
      this.bigints ?? (count > MAX_CELLS / 2 ? numbers.subarray(0, count) : numbers.slice(0, count))
    );
  }
}
