/**
 * Gaussian elimination modulo a prime below 2^22, in doubles. Residues lie on both sides of zero,
 * so 2047 products of two add up exactly: an entry is reduced only when its row or column is due.
 */
import type { Work } from '../work';

const LIMB_DIGITS = 6;
const LIMB = 16 ** LIMB_DIGITS;

/** The primes below 2^22, from the largest down. */
export function* primes(): Generator<number, void, void> {
  for (let candidate = 2 ** 22 - 1; candidate > 2; candidate -= 2) {
    let divisor = 3;
    while (divisor * divisor <= candidate && candidate % divisor !== 0) divisor += 2;
    if (divisor * divisor > candidate) yield candidate;
  }
}

export function reduce(value: number, prime: number): number {
  return value - Math.floor(value / prime + 0.5) * prime;
}

/** By Fermat's little theorem. */
export function invert(value: number, prime: number): number {
  let result = 1;
  for (let power = prime - 2; power > 0; power >>= 1) {
    if (power & 1) result = reduce(result * value, prime);
    value = reduce(value * value, prime);
  }
  return result;
}

/** A row of bigints, cut into signed limbs once so that no prime needs a bigint division. */
export class LimbRow {
  readonly longest: number;
  private readonly limbs: Int32Array;
  private readonly ends: Int32Array;

  constructor(row: readonly bigint[]) {
    const limbs: number[] = [];
    let longest = 0;
    this.ends = Int32Array.from(row, (entry) => {
      const sign = entry < 0n ? -1 : 1;
      const digits = entry === 0n ? '' : (entry < 0n ? -entry : entry).toString(16);
      for (let end = digits.length; end > 0; end -= LIMB_DIGITS) {
        limbs.push(sign * parseInt(digits.slice(Math.max(0, end - LIMB_DIGITS), end), 16));
      }
      longest = Math.max(longest, Math.ceil(digits.length / LIMB_DIGITS));
      return limbs.length;
    });
    this.limbs = Int32Array.from(limbs);
    this.longest = longest;
  }

  /** `weights` are the residues of the limbs' place values. */
  writeResidues(prime: number, weights: Float64Array, residues: Float64Array): void {
    const { limbs, ends } = this;
    for (let entry = 0, at = 0; entry < ends.length; entry++) {
      const start = at;
      let sum = 0;
      do {
        const stop = Math.min(at + 128, ends[entry]);
        for (; at < stop; at++) sum += limbs[at] * weights[at - start];
        sum = reduce(sum, prime);
      } while (at < ends[entry]);
      residues[entry] = sum;
    }
  }
}

export function limbWeights(count: number, prime: number): Float64Array {
  const weights = new Float64Array(count).fill(1);
  for (let at = 1; at < count; at++) weights[at] = reduce(weights[at - 1] * LIMB, prime);
  return weights;
}

function subtractRow(row: Float64Array, factor: number, pivot: Float64Array, from: number): void {
  if (factor === 0) return;
  for (let at = from; at < row.length; at++) row[at] -= factor * pivot[at];
}

function scaleRow(row: Float64Array, factor: number, from: number, prime: number): void {
  for (let at = from; at < row.length; at++) {
    row[at] = reduce(reduce(row[at], prime) * factor, prime);
  }
}

/** Clears a column below the diagonal, and returns its factor in the determinant. */
function clearColumn(rows: Float64Array[], column: number, prime: number): number {
  let found = column;
  while (found < rows.length && reduce(rows[found][column], prime) === 0) found++;
  if (found === rows.length) return 0;
  const pivot = rows[found];
  rows[found] = rows[column];
  rows[column] = pivot;
  const lead = reduce(pivot[column], prime);
  scaleRow(pivot, invert(lead, prime), column + 1, prime);
  for (let row = column + 1; row < rows.length; row++) {
    subtractRow(rows[row], reduce(rows[row][column], prime), pivot, column + 1);
  }
  return found === column ? lead : -lead;
}

function substituteBack(rows: Float64Array[], determinant: number, prime: number): void {
  const size = rows.length;
  for (let column = size - 1; column >= 0; column--) {
    const solved = rows[column];
    scaleRow(solved, 1, size, prime);
    for (let row = 0; row < column; row++) subtractRow(rows[row], rows[row][column], solved, size);
    scaleRow(solved, determinant, size, prime);
  }
}

/** Takes the rows [M | C] and returns det M. Unless that is 0, C has become det M · M⁻¹C. */
export function* eliminate(rows: Float64Array[], prime: number): Work<number> {
  let determinant = 1;
  for (let column = 0; column < rows.length; column++) {
    determinant = reduce(determinant * clearColumn(rows, column, prime), prime);
    if (determinant === 0) return 0;
    yield;
  }
  substituteBack(rows, determinant, prime);
  return determinant;
}
