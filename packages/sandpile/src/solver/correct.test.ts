import { stabilizeRecord, verify } from '../index';
import { findRoll, rolled } from './roll';

import { Random, runJob } from '@gridfall/grid-core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fold } from '../../test/fold';
import { make, problems, twin } from '../../test/piles';
import { resolveDomain } from '../domain/domain';
import { correct } from './correct';
import { fillCopies, heightsOfRun, indexOf, inRuns } from './layout';
import { fitOdometer } from './poisson';
import { foldProblem, unfold } from './symmetry';

const sinking = (side) =>
  problems(side).filter(
    ({ options: { topology, mask } }) => topology !== 'torus' || mask?.flat().includes(0),
  );

function forEachLive({ layout, sinks }, visit) {
  runJob(
    inRuns(layout, (index, end) => {
      for (; index < end; index++) if (!sinks?.[index]) visit(index);
    }),
  );
}

test('any guess, however wild, is corrected to the true odometer', () => {
  fc.assert(
    fc.property(sinking(18), fc.constantFrom(1, 9, 500, 40_000), (problem, wildness) => {
      const pile = fold(problem.start, problem.options);
      const random = new Random(wildness);
      const guess = new Float64Array(pile.layout.length);
      forEachLive(pile, (index) => (guess[index] = random.below(wildness)));
      runJob(correct(pile, guess, 1, 1));
      const whole = new Float64Array(problem.start.flat().length);
      runJob(unfold(pile.layout, guess, whole));
      expect(whole.join()).toBe(twin(problem.start, problem.options).odometer.join());
    }),
  );
});

test.each([NaN, Infinity, -Infinity, 2 ** 70, 7])(
  'a guess of %s, sinks too, is corrected',
  (value) => {
    const start = make(6, 7, (row, col) => 3 + ((row * col) % 5));
    const options = { mask: make(6, 7, (row, col) => Number(row !== 2 || col !== 4)) };
    const pile = fold(start, options);
    const guess = new Float64Array(pile.layout.length);
    runJob(inRuns(pile.layout, (index, end) => guess.fill(value, index, end)));
    runJob(correct(pile, guess, 1, 1));
    const whole = new Float64Array(6 * 7);
    runJob(unfold(pile.layout, guess, whole));
    expect(whole.join()).toBe(twin(start, options).odometer.join());
  },
);

test('the fit finds the odometer that made its heights, on every domain', () => {
  fc.assert(
    fc.property(sinking(60), ({ start, options }) => {
      const pile = fold(start, options);
      const { length } = pile.layout;
      const [truth, heights, fitted] = [0, 1, 2].map(() => new Float64Array(length));
      forEachLive(pile, (index) => (truth[index] = 1e9 + 1e6 * (index % 77)));
      runJob(fillCopies(pile.layout, truth));
      forEachLive(
        pile,
        (index) => (heights[index] = heightsOfRun(pile, truth, index, index + 1)[0]),
      );
      runJob(fitOdometer(pile, heights, fitted));
      let error = 0;
      forEachLive(
        pile,
        (index) => (error = Math.max(error, Math.abs(fitted[index] - truth[index]))),
      );
      // One part in 10^7, which is what floats hold.
      expect(error).toBeLessThan(100);
    }),
  );
});

test.each([3, 5, 9])(
  'the fit converges along a long ring of %i cells, whose colours clash',
  (girth) => {
    const rows = 3000;
    const pile = fold(
      make(rows, girth, (row, col) => 4 + Number(row === 0 && col < 2) + Number(row === 1 && !col)),
      { topology: 'cylinder' },
    );
    const fitted = new Float64Array(pile.layout.length);
    runJob(fitOdometer(pile, 3, fitted));
    // One grain more on each cell of a line is carried off by a parabola.
    expect(Math.abs(fitted[indexOf(pile.layout, 1499, 0)] - (1500 * 1501) / 2)).toBeLessThan(100);
  },
);

test('symmetry is used only where every cell has it', () => {
  const kept = (start) => {
    const { rows, cols, diagonal } = fold(start).layout;
    return [rows.kept, cols.kept, diagonal];
  };
  const level = (row, col) => make(9, 9, (y, x) => (y === row && x === col ? 7 : 6));
  expect(kept(level(4, 4))).toEqual([5, 5, true]);
  expect(kept(level(4, 3))).toEqual([5, 9, false]);
  expect(kept(level(8, 8))).toEqual([9, 9, true]);
  expect(kept(level(8, 7))).toEqual([9, 9, false]);
});

test('a wrapped axis is folded wherever its mirror stands, and the answer is the same', () => {
  const side = fc.integer({ min: 3, max: 52 });
  const lattice = fc.constantFrom('square', 'moore', 'triangular');
  fc.assert(
    fc.property(
      side,
      side,
      fc.nat(200),
      fc.nat(200),
      fc.boolean(),
      lattice,
      (rows, other, down, across, isSquare, lattice) => {
        const cols = isSquare ? rows : other;
        // Twice the distance round a ring from a mirror, which stands at half of `sum`.
        const away = (at, sum, size) =>
          Math.abs(((((2 * at - sum) % (2 * size)) + 3 * size) % (2 * size)) - size);
        const rings = make(
          rows,
          cols,
          (row, col) => away(row, down, rows) + away(col, across, cols),
        );
        const start = rings.map((line) => line.map((ring) => 6 + (ring % 7)));
        const options = {
          lattice,
          topology: 'torus',
          mask: rings.map((line) => line.map((ring) => Number(ring > 2))),
        };
        const record = stabilizeRecord(start, options);
        expect(verify(start, record.grid, record.odometer, options)).toEqual({ valid: true });
      },
    ),
    { numRuns: 200 },
  );
  for (const [size, row, col] of [
    [40, 0, 0],
    [40, 3, 29],
    [41, 7, 40],
    [41, 20, 2],
  ]) {
    const domain = resolveDomain(
      { shape: [size, size] },
      { topology: 'torus', mask: make(size, size, (y, x) => Number(y !== row || x !== col)) },
    );
    const sand = new Uint8Array(size * size).fill(4);
    const live = runJob(
      rolled(domain.live, [1, size, size], runJob(findRoll(sand, domain)) ?? [0, 0, 0]),
    );
    const { rows, cols, diagonal } = runJob(foldProblem(sand, { ...domain, live }, 0)).layout;
    expect([rows.kept, cols.kept, diagonal]).toEqual([21, 21, true]);
  }
});
