import { Random, runJob } from '@gridfall/grid-core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { make, problems, twin } from '../../test/piles';
import { resolveDomain } from '../domain/domain';
import { correct } from './correct';
import { fillCopies, heightsOfRun, inRuns } from './layout';
import { fitOdometer } from './poisson';
import { foldProblem, unfold } from './symmetry';

const sinking = (side) =>
  problems(side).filter(
    ({ options: { topology, mask } }) => topology !== 'torus' || mask?.flat().includes(0),
  );

function fold(start, options) {
  const domain = resolveDomain({ shape: [start.length, start[0].length] }, options);
  return runJob(foldProblem(Int32Array.from(start.flat()), domain, 0));
}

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
      expect(error).toBeLessThan(50);
    }),
  );
});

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
