/**
 * Solves a system exactly: modulo one prime after another, joined by the Chinese remainder theorem
 * until their product passes a proven bound. It never stops early because the answer looks settled.
 */
import type { Work } from '@gridfall/grid-core/internal';
import { Elimination } from './elimination';
import { LimbRow, limbWeights, primes } from './modular';
import { joinResidues, type Residues } from './remainders';

export interface Solution {
  /** |det M|. */
  readonly determinant: bigint;
  /** det M · M⁻¹C, which is whole. */
  readonly numerators: bigint[][];
}

/** Takes the rows [M | C], with M invertible. Every number in the answer must be below 2^`bits`. */
export function* solveSystem(system: readonly bigint[][], bits: number): Work<Solution> {
  const size = system.length;
  const width = size === 0 ? 0 : system[0].length - size;
  const limbRows: LimbRow[] = [];
  for (const row of system) {
    limbRows.push(new LimbRow(row));
    yield;
  }
  const longest = Math.max(0, ...limbRows.map((row) => row.longest));
  const elimination = new Elimination(size, size + width);
  const found: Residues[] = [];
  let knownBits = 0;

  for (const prime of primes()) {
    // One bit is for the sign, and one for the rounding of the logarithms.
    if (knownBits > bits + 2) break;
    const weights = limbWeights(longest, prime);
    for (let row = 0; row < size; row++) {
      limbRows[row].writeResidues(prime, weights, elimination.rows[row]);
      if (row % 16 === 15) yield;
    }
    const residues = yield* elimination.run(prime);
    if (!residues) continue;
    found.push({ prime, residues });
    yield 0.9 * Math.min(1, (knownBits += Math.log2(prime)) / bits);
  }

  const [determinant, ...entries] = yield* joinResidues(found);
  return {
    determinant: determinant < 0n ? -determinant : determinant,
    numerators: system.map((_, row) =>
      Array.from({ length: width }, (_, at) => entries[size * at + row]),
    ),
  };
}
