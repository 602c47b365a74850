/**
 * Arithmetic modulo a prime below 2^22, in doubles. Residues lie on both sides of zero, so 2047
 * products of two add up exactly.
 */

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
