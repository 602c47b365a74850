import { runJob } from '@gridfall/grid-core';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bezout, coprimePart, gcd } from './gcd';

const plainGcd = (x, y) => (y === 0n ? x : plainGcd(y, x % y));
const numbers = fc.nat(600).chain((bits) => fc.bigInt(0n, 1n << BigInt(bits)));

it("equals Euclid's plain algorithm, with a true Bézout coefficient", () => {
  fc.assert(
    fc.property(numbers, numbers, numbers, (a, b, shared) => {
      const [x, y] = [a * shared, b * shared];
      const [common, u] = runJob(bezout(x, y));
      expect([common, runJob(gcd(x, y))]).toEqual([plainGcd(x, y), plainGcd(x, y)]);
      expect(y === 0n ? u * x - common : (u * x - common) % y).toBe(0n);
    }),
    { numRuns: 1000 },
  );
});

it('strips every power of the shared primes', () => {
  expect(runJob(coprimePart(2n ** 100n * 3n ** 7n * 35n, 66n))).toBe(35n);
});
