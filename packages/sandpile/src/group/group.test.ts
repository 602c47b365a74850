import { Random, runJob } from '@gridfall/grid-core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { add, check, group, groupJob, identity, inverse, order, randomRecurrent } from '..';
import { isLive, neighbor, resolveDomain, SINK } from '../domain/domain';
import { asJob } from '@gridfall/grid-core/internal';
import { invariantFactors } from './structure';
import { graphOf } from '../graph/graph';
import { ordersOfBox, Sweep } from './sweep';

const filled = (rows, cols, height) => Array.from({ length: rows }, () => Array(cols).fill(height));
const refusal = (code) => expect.objectContaining({ code });
const magnitude = (value) => (value < 0n ? -value : value);

function laplacian(domain) {
  const cells = [...Array(domain.shape[0] * domain.shape[1]).keys()];
  const live = cells.filter((cell) => isLive(domain, cell));
  return live.map((cell) => {
    const row = live.map((other) => (other === cell ? 4n : 0n));
    for (const way of [0, 1, 2, 3]) {
      const other = neighbor(domain, cell, way);
      if (other !== SINK) row[live.indexOf(other)]--;
    }
    return row;
  });
}

/** The textbook Smith form, over the integers and of the whole Laplacian. */
function plainSmith(rows) {
  const factors = [];
  while (rows.length > 0) {
    const places = rows.flatMap((row, r) => row.flatMap((entry, c) => (entry ? [[r, c]] : [])));
    const [r, c] = places.reduce((best, place) =>
      magnitude(rows[place[0]][place[1]]) < magnitude(rows[best[0]][best[1]]) ? place : best,
    );
    const top = rows[r];
    const pivot = top[c];
    const others = rows
      .toSpliced(r, 1)
      .map((row) => row.map((entry, at) => entry - (row[c] / pivot) * top[at]));
    rows = [top, ...others].map((row) =>
      row.map((entry, at) => (at === c ? entry : entry - (top[at] / pivot) * row[c])),
    );
    if (rows[0].filter(Boolean).length > 1 || rows.filter((row) => row[c]).length > 1) continue;
    const stray = rows.find((row) => row.some((entry) => entry % pivot));
    if (stray) {
      rows[0] = stray.map((entry, at) => (at === c ? pivot : entry % pivot));
      continue;
    }
    factors.push(magnitude(pivot));
    rows = rows.slice(1).map((row) => row.toSpliced(c, 1));
  }
  return factors.filter((factor) => factor > 1n);
}

function domains(side) {
  const sides = fc.integer({ min: 1, max: side });
  const topologies = fc.constantFrom('rectangle', 'cylinder', 'torus');
  const sinkShares = fc.constantFrom(0, 10, 40);
  return fc.tuple(sides, sides, topologies, sinkShares, fc.nat()).map((choices) => {
    const [rows, cols, topology, sinkShare, seed] = choices;
    const random = new Random(seed);
    const mask = Array.from({ length: rows * cols }, () => Number(random.below(100) >= sinkShare));
    if (topology === 'torus') mask[random.below(mask.length)] = 0;
    return { shape: [rows, cols], options: { topology, mask }, seed };
  });
}

describe('group', () => {
  it('has the orders of OEIS A007341', () => {
    const orders = [1, 2, 3, 4, 5].map((side) => group([side, side]).order);
    expect(orders).toEqual([4n, 192n, 100352n, 557568000n, 32565539635200n]);
  });

  it('is cyclic on a line, with an order that follows a(n) = 4a(n-1) - a(n-2)', () => {
    const orders = [1n, 4n];
    while (orders.length <= 2000) orders.push(4n * orders.at(-1) - orders.at(-2));
    expect(group([1, 50])).toEqual({ order: orders[50], invariantFactors: [orders[50]] });
    expect(group([2000, 1]).invariantFactors).toEqual([orders[2000]]);
  });

  it('is trivial when every cell is a sink', () => {
    expect(group([1, 2], { mask: [[0, 0]] })).toEqual({ order: 1n, invariantFactors: [] });
  });

  it('equals the textbook Smith form on any domain, whatever the sweep and the probes', () => {
    fc.assert(
      fc.property(domains(6), fc.boolean(), fc.nat(2), (scene, downward, probeCount) => {
        const { shape, options, seed } = scene;
        const domain = resolveDomain({ shape }, options);
        const expected = plainSmith(laplacian(domain));
        expect(group(shape, options).invariantFactors).toEqual(expected);

        const random = new Random(seed);
        const probes = Array.from({ length: probeCount }, () =>
          Uint8Array.from(options.mask, () => 2 * random.below(2)),
        );
        const work = invariantFactors(
          new Sweep(runJob(graphOf(domain)), ordersOfBox([1, ...domain.shape])[downward ? 0 : 2]),
          probes,
        );
        expect(runJob(asJob(work))).toEqual(expected);
      }),
      { numRuns: 100 },
    );
  });

  it('gives 64x64 a chain of 64 factors, whose product is that of the eigenvalues', () => {
    const { order, invariantFactors: factors } = group([64, 64]);
    const halves = Array.from(
      { length: 64 },
      (_, at) => 2 - 2 * Math.cos((Math.PI * (at + 1)) / 65),
    );
    const logarithms = halves.flatMap((a) => halves.map((b) => Math.log10(a + b)));
    const digits = String(order);
    const logarithm = Math.log10(Number(digits.slice(0, 15))) + digits.length - 15;
    expect(logarithm).toBeCloseTo(
      logarithms.reduce((sum, term) => sum + term),
      8,
    );
    expect(factors).toHaveLength(64);
    expect(factors.slice(1).map((factor, at) => factor % factors[at])).toEqual(Array(63).fill(0n));
  });

  it('reports progress that never falls', () => {
    const shares = [...groupJob([48, 48])].map(({ done, total }) => done / total);
    expect(shares.length).toBeGreaterThan(0);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  });

  it('refuses what has no group, or is past the limits', () => {
    expect(() => group([3, 3], { topology: 'torus' })).toThrow(/no sink/);
    expect(() => group([0, 3])).toThrow(refusal('bad-shape'));
    expect(() => group([257, 256])).toThrow(refusal('limit'));
    expect(() => group(30, { lattice: 'cubic' })).toThrow(refusal('limit'));
  });
});

describe('order', () => {
  it('says that a pile is not recurrent, even past the limits', () => {
    expect(() => order(filled(300, 300, 0))).toThrow(refusal('not-recurrent'));
    expect(() => order(filled(300, 300, 3))).toThrow(refusal('limit'));
  });

  it('has the values of OEIS A256046 for the all-2 pile', () => {
    const orders = [1, 2, 3, 4, 5, 6, 7, 8].map((side) => order(filled(side, side, 2)));
    expect(orders).toEqual([2n, 1n, 8n, 3n, 52n, 29n, 272n, 901n]);
  });

  it('is the least multiple of the pile that is the identity, on any domain', () => {
    fc.assert(
      fc.property(domains(3), ({ shape, options, seed }) => {
        fc.pre(group(shape, options).order < 3000n);
        const pile = randomRecurrent(shape, { ...options, seed });
        const zero = String(identity(shape, options).data);
        const count = order(pile, options);
        let multiple = pile;
        let copies = 1n;
        for (; String(multiple.data) !== zero; copies++) multiple = add(multiple, pile, options);
        expect(count).toBe(copies);
      }),
      { numRuns: 60 },
    );
  });

  it('takes a 32x32 pile to the identity, by doubling and adding', () => {
    const pile = randomRecurrent([32, 32], { seed: 5 });
    const count = order(pile);
    let multiple = identity([32, 32]);
    for (const bit of count.toString(2)) {
      multiple = add(multiple, multiple);
      if (bit === '1') multiple = add(multiple, pile);
    }
    expect([...multiple.data]).toEqual([...identity([32, 32]).data]);
    expect(group([32, 32]).invariantFactors.at(-1) % count).toBe(0n);
    expect(order(inverse(pile))).toBe(count);
  });

  it('takes every form of input', () => {
    expect(order('2 2 2\n2 2 2\n2 2 2')).toBe(8n);
    expect(order(Array(9).fill(2n), { shape: [3, 3] })).toBe(8n);
  });

  it('refuses a pile outside the group', () => {
    expect(() => order(filled(2, 2, 0))).toThrow(refusal('not-recurrent'));
    expect(() => order([[259]])).toThrow(refusal('not-recurrent'));
    expect(() => order([[3]], { topology: 'torus' })).toThrow(/no sink/);
  });
});

describe('randomRecurrent', () => {
  it('is recurrent on any domain', () => {
    fc.assert(
      fc.property(domains(20), ({ shape, options, seed }) => {
        const pile = randomRecurrent(shape, { ...options, seed });
        expect(check(pile, options)).toEqual({ stable: true, recurrent: true });
      }),
    );
  });

  it.each([
    [[2, 2], {}],
    [[2, 2], { topology: 'cylinder' }],
    [[2, 3], { topology: 'torus', mask: [0, 1, 1, 1, 1, 1] }],
  ])('draws every recurrent pile equally often on %j %j', (shape, options) => {
    const piles = Number(group(shape, options).order);
    const counts = new Map();
    for (let seed = 0; seed < 40 * piles; seed++) {
      const pile = String(randomRecurrent(shape, { ...options, seed }).data);
      counts.set(pile, (counts.get(pile) ?? 0) + 1);
    }
    const chiSquared = [...counts.values()].reduce((sum, count) => sum + (count - 40) ** 2 / 40, 0);
    expect(counts.size).toBe(piles);
    expect(Math.abs(chiSquared - piles)).toBeLessThan(4 * Math.sqrt(2 * piles));
  });

  it('refuses a bad seed, no sink, and too many cells', () => {
    expect(() => randomRecurrent([2, 2], { seed: -1 })).toThrow(refusal('bad-option'));
    expect(() => randomRecurrent([2, 2], { topology: 'torus' })).toThrow(/no sink/);
    expect(() => randomRecurrent([8193, 8192])).toThrow(refusal('limit'));
  });
});
