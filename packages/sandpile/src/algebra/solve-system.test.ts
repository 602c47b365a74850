import { runJob } from '@gridfall/grid-core';
import { expect, it } from 'vitest';
import { asJob } from '@gridfall/grid-core/internal';
import { primes } from './modular';
import { solveSystem } from './solve-system';

it('passes over primes that divide the determinant, and pivots around those that divide an entry', () => {
  const [first, second, third] = primes();
  const [p, q, r] = [first, second, third].map(BigInt);
  const system = [
    [r, p * q, 5n],
    [1n, 0n, -7n],
  ];
  expect(runJob(asJob(solveSystem(system, 60)))).toEqual({
    determinant: p * q,
    numerators: [[7n * p * q], [-7n * r - 5n]],
  });
});
