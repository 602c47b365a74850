/**
 * Euclid's algorithm for numbers of thousands of digits. Lehmer saw that the leading bits alone
 * settle the next dozen quotients, so those run in doubles and reach the bigints as one matrix.
 */
import type { Work } from '@gridfall/grid-core/internal';

/** Turns the pair (x, y) into (a·x + b·y, c·x + d·y). */
type Steps = readonly [a: bigint, b: bigint, c: bigint, d: bigint];

const LEADING_BITS = 50;

/** The steps that hold for every pair that starts with these bits, if there are any. */
function leadingSteps(larger: number, smaller: number): Steps | undefined {
  let [a, b, c, d] = [1, 0, 0, 1];
  while (smaller + c > 0 && smaller + d > 0) {
    const quotient = Math.floor((larger + a) / (smaller + c));
    if (quotient !== Math.floor((larger + b) / (smaller + d))) break;
    [a, b, c, d] = [c, d, a - quotient * c, b - quotient * d];
    [larger, smaller] = [smaller, larger - quotient * smaller];
  }
  return b === 0 ? undefined : [BigInt(a), BigInt(b), BigInt(c), BigInt(d)];
}

/** The gcd, and `factor` times the multiple of `x` in it. A factor of 0 saves that work. */
function* euclid(x: bigint, y: bigint, factor: bigint): Work<[gcd: bigint, ofX: bigint]> {
  let [ofX, ofY] = [factor, 0n];
  if (x < y) [x, y, ofX, ofY] = [y, x, ofY, ofX];
  let shift = 4 * x.toString(16).length;
  while (y > 0n) {
    let leading = Number(x >> BigInt(shift));
    while (shift > 0 && leading < 2 ** (LEADING_BITS - 2)) {
      shift = Math.max(0, shift - LEADING_BITS + Math.ceil(Math.log2(leading + 1)));
      leading = Number(x >> BigInt(shift));
    }
    const [a, b, c, d] = leadingSteps(leading, Number(y >> BigInt(shift))) ?? [0n, 1n, 1n, -x / y];
    [x, y] = [a * x + b * y, c * x + d * y];
    [ofX, ofY] = [a * ofX + b * ofY, c * ofX + d * ofY];
    yield;
  }
  return [x, ofX];
}

/** Of numbers that are not negative. */
export function* gcd(x: bigint, y: bigint): Work<bigint> {
  return (yield* euclid(x, y, 0n))[0];
}

/** The gcd g, and a number u with u·x ≡ g modulo y. */
export function bezout(x: bigint, y: bigint): Work<[gcd: bigint, u: bigint]> {
  return euclid(x, y, 1n);
}

/** The largest divisor of `x` that shares no prime with `y`. */
export function* coprimePart(x: bigint, y: bigint): Work<bigint> {
  for (let common = yield* gcd(x, y); common > 1n; common = yield* gcd(x, common * common)) {
    x /= common;
  }
  return x;
}
