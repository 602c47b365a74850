import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BlockSums } from './distribution';
import { BIN_COUNT, binOf, toHistogram } from './histogram';

const values = fc.oneof(fc.nat(100), fc.nat(2 ** 22), fc.maxSafeNat());

it('sums powers exactly, however large the values and however many', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(values, fc.nat(3000)), { maxLength: 4 }), (runs) => {
      const sums = new BlockSums();
      for (const [value, count] of runs) for (let done = 0; done < count; done++) sums.add(value);
      const tally = new Map();
      sums.addTo(tally, 'size');
      for (const power of [1n, 2n, 3n, 4n]) {
        const terms = runs.map(([value, count]) => BigInt(count) * BigInt(value) ** power);
        expect(tally.get(`size^${power}`)).toBe(terms.reduce((sum, term) => sum + term, 0n));
      }
    }),
    { numRuns: 50, examples: [[[[2 ** 21 - 1, 9000]]]] },
  );
});

it('puts every value between the edges of its bin', () => {
  const { edges } = toHistogram(Array(BIN_COUNT).fill(1));
  expect(edges.slice(0, 14)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20]);
  expect(edges.at(-1)).toBe(2 ** 53);
  for (let bin = 0; bin < BIN_COUNT; bin++) {
    expect([binOf(edges[bin]), binOf(edges[bin + 1] - 1)]).toEqual([bin, bin]);
  }
});
