/**
 * A pile p stands for Δ⁻¹p modulo 1, so solving for a few piles shows the subgroup H that they
 * generate. That costs little, and H is nearly the whole group G: it is all of G at every prime but
 * those of the index |G|/|H|. Only these few small primes need the Smith form of the whole matrix.
 * The piles choose the route and never the answer, whose factors must multiply up to |G| = det Δ.
 */
import type { Work } from '@gridfall/grid-core/internal';
import { coprimePart, gcd } from '../algebra/gcd';
import { diagonalize, modulo, toInvariantFactors } from '../algebra/smith';
import { solveSystem, type Solution } from '../algebra/solve-system';
import type { Sweep } from './sweep';
import type { Cells } from '@gridfall/grid-core';

export function product(factors: readonly bigint[]): bigint {
  return factors.reduce((result, factor) => result * factor, 1n);
}

/**
 * det Δ counts spanning trees, and det Δ · Δ⁻¹ forests, in which each vertex picks one of its arcs. So the
 * product of the thresholds bounds both. A stable pile has fewer grains than their sum, and a probe 4 a vertex.
 */
function answerBits({ incoming: { thresholds } }: Sweep): number {
  const grains = thresholds.reduce((sum, threshold) => sum + Math.max(4, threshold), 1);
  return (
    Math.ceil(
      thresholds.reduce((sum, threshold) => sum + Math.log2(threshold), Math.log2(grains)),
    ) + 2
  );
}

/** The least common denominator of the solution: the exponent of H. */
function* exponentOf({ determinant, numerators }: Solution): Work<bigint> {
  let common = determinant;
  for (const numerator of numerators.flat()) {
    const rest = modulo(numerator, common);
    if (rest !== 0n) common = yield* gcd(common, rest);
    yield;
  }
  return determinant / common;
}

/** The order of a stable pile's class in the group. */
export function* pileOrder(sweep: Sweep, pile: Cells): Work<bigint> {
  return yield* exponentOf(yield* solveSystem(yield* sweep.reduce([pile]), answerBits(sweep)));
}

function* subgroupFactors(solution: Solution): Work<bigint[]> {
  const exponent = yield* exponentOf(solution);
  const common = solution.determinant / exponent;
  const generators: bigint[][] = [];
  for (const row of solution.numerators) {
    generators.push(row.map((numerator) => numerator / common));
    yield;
  }
  const diagonal = yield* diagonalize(generators, exponent);
  return yield* toInvariantFactors(diagonal.map((entry) => exponent / entry));
}

/** The part of G whose order is `order`, which shares no prime with the rest of G. */
function* partFactors(matrix: bigint[][], order: bigint, exponentGuess: bigint): Work<bigint[]> {
  if (order === 1n) return [];
  const orders = yield* diagonalize(matrix, exponentGuess);
  // Whatever the guess lacks of the true exponent is among what the product lacks of the order.
  const missing = order / product(orders);
  return yield* toInvariantFactors(
    missing === 1n ? orders : yield* diagonalize(matrix, exponentGuess * missing),
  );
}

/** The group's invariant factors. Any stable `probes` give the same, and random ones are quick. */
export function* invariantFactors(sweep: Sweep, probes: readonly Uint8Array[]): Work<bigint[]> {
  const system = yield* sweep.reduce(probes);
  const solution = yield* solveSystem(system, answerBits(sweep));
  const ofSubgroup = yield* subgroupFactors(solution);
  const index = solution.determinant / product(ofSubgroup);

  const large: bigint[] = [];
  for (const factor of ofSubgroup) large.push(yield* coprimePart(factor, index));
  const small = yield* partFactors(
    system.map((row) => row.slice(0, system.length)),
    solution.determinant / product(large),
    (ofSubgroup.at(-1) ?? 1n) / (large.at(-1) ?? 1n),
  );
  const length = Math.max(large.length, small.length);
  return Array.from(
    { length },
    (_, at) => (large.at(at - length) ?? 1n) * (small.at(at - length) ?? 1n),
  );
}
