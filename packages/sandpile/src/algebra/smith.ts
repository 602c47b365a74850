/**
 * The Smith form modulo m. Entries never outgrow m, and an entry counts only by its gcd with m: it
 * can clear every multiple of that. Where it meets another, Bézout's identity gives a smaller pivot.
 */
import type { Work } from '@gridfall/grid-core/internal';
import { bezout, gcd } from './gcd';

export function modulo(value: bigint, modulus: bigint): bigint {
  const rest = value % modulus;
  return rest < 0n ? rest + modulus : rest;
}

/** Changes two lines, reversibly, so that the first starts with the gcd of both their starts. */
function* mix(first: bigint[], second: bigint[], modulus: bigint): Work<void> {
  const [common, u] = yield* bezout(first[0], second[0]);
  const v = (common - u * first[0]) / second[0];
  const [p, q] = [first[0] / common, second[0] / common];
  for (let at = 0; at < first.length; at++) {
    const [x, y] = [first[at], second[at]];
    first[at] = modulo(u * x + v * y, modulus);
    second[at] = modulo(p * y - q * x, modulus);
    yield;
  }
}

function* mixColumns(rows: bigint[][], column: number, modulus: bigint): Work<void> {
  const [first, second] = [0, column].map((at) => rows.map((row) => row[at]));
  yield* mix(first, second, modulus);
  rows.forEach((row, at) => ([row[0], row[column]] = [first[at], second[at]]));
}

/** Makes the corner's gcd with the modulus divide its row and column. Gives `bezout` of the two. */
function* choosePivot(rows: bigint[][], modulus: bigint): Work<[bigint, bigint]> {
  for (;;) {
    const [pivot, inverse] = yield* bezout(rows[0][0], modulus);
    const row = rows.find((entries) => entries[0] % pivot !== 0n);
    const column = rows[0].findIndex((entry) => entry % pivot !== 0n);
    if (row) yield* mix(rows[0], row, modulus);
    else if (column >= 0) yield* mixColumns(rows, column, modulus);
    else return [pivot, inverse];
  }
}

/** The orders of the cyclic groups whose sum is the matrix's cokernel modulo `modulus`. */
export function* diagonalize(matrix: readonly bigint[][], modulus: bigint): Work<bigint[]> {
  const rows: bigint[][] = [];
  for (const row of matrix) {
    rows.push(row.map((entry) => modulo(entry, modulus)));
    yield;
  }
  const diagonal: bigint[] = [];
  while (rows.length > 0 && rows[0].length > 0) {
    const [pivot, inverse] = yield* choosePivot(rows, modulus);
    const [top] = rows.splice(0, 1);
    diagonal.push(pivot);
    for (const row of rows) {
      const factor = modulo((-row[0] / pivot) * inverse, modulus);
      for (let at = 1; factor !== 0n && at < row.length; at++) {
        if (top[at] !== 0n) row[at] = (row[at] + factor * top[at]) % modulus;
      }
      row.shift();
      yield;
    }
  }
  return diagonal;
}

/** The same sum of cyclic groups, with orders above 1 that each divide the next. */
export function* toInvariantFactors(orders: readonly bigint[]): Work<bigint[]> {
  const factors = orders.filter((order) => order > 1n);
  for (let low = 0; low < factors.length; low++) {
    for (let high = low + 1; high < factors.length; high++) {
      if (factors[high] % factors[low] === 0n) continue;
      const common = yield* gcd(factors[low], factors[high]);
      factors[high] *= factors[low] / common;
      factors[low] = common;
    }
    yield;
  }
  return factors.filter((factor) => factor > 1n);
}
