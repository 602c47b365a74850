/**
 * The Chinese remainder theorem: x = Σ r·c·P/p over the primes p, where P is their product and
 * c is the inverse of P/p modulo p. Summing by halves keeps most of the multiplications small.
 */
import type { Work } from '@gridfall/grid-core/internal';
import { invert, reduce } from './modular';
import { modulo } from './smith';

/** Several numbers, modulo one prime. */
export interface Residues {
  readonly prime: number;
  readonly residues: Int32Array;
}

/** Each number of the next level joins two of this one. An odd one out passes up as it is. */
function pairUp(level: readonly bigint[], join: (left: number, right: number) => bigint): bigint[] {
  const next: bigint[] = [];
  for (let at = 0; at < level.length; at += 2) {
    next.push(at + 1 < level.length ? join(at, at + 1) : level[at]);
  }
  return next;
}

/** The numbers nearest to zero that have these residues. */
export function* joinResidues(known: readonly Residues[]): Work<bigint[]> {
  const levels: bigint[][] = [];
  let products = known.map(({ prime }) => BigInt(prime));
  while (products.length > 1) {
    const level = products;
    levels.push(level);
    products = pairUp(level, (left, right) => level[left] * level[right]);
  }
  const [modulus] = products;
  const half = modulus / 2n;

  const inverses: number[] = [];
  for (const { prime } of known) {
    inverses.push(invert(Number(modulus % BigInt(prime * prime)) / prime, prime));
    yield;
  }

  const values: bigint[] = [];
  for (let index = 0; index < known[0].residues.length; index++) {
    let sums = known.map(({ prime, residues }, at) =>
      BigInt(reduce(residues[index] * inverses[at], prime)),
    );
    for (const level of levels) {
      const parts = sums;
      sums = pairUp(
        parts,
        (left, right) => parts[left] * level[right] + parts[right] * level[left],
      );
    }
    values.push(modulo(sums[0] + half, modulus) - half);
    yield;
  }
  return values;
}
