import { toRows } from '@gridfall/grid-core';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { make, pile, problems, twin } from '../../test/piles';
import { stabilize, stabilizeJob, stabilizeRecord, verify } from '../index';

afterEach(() => vi.unstubAllGlobals());

const code = (code) => expect.objectContaining({ code });

function expectTwin({ start, options }) {
  const expected = twin(start, options);
  if (!expected) return void expect(() => stabilize(start, options)).toThrow(code('never-settles'));
  const { grid, odometer, topplings, lost } = stabilizeRecord(start, options);
  const sum = (cells) => cells.reduce((sum, cell) => sum + BigInt(cell), 0n);
  expect(grid.data.join()).toBe(expected.heights.join());
  expect(odometer.data.join()).toBe(expected.odometer.join());
  expect(topplings).toBe(sum(expected.odometer));
  expect(lost).toBe(sum(start.flat()) - sum(expected.heights));
  expect(stabilize(start, options).join()).toBe(expected.heights.join());
}

describe('known values', () => {
  test.each([
    ['010/240/003', '020/301/013'],
    ['123/456/789', '033/332/120'],
    ['254/864/123', '330/122/132'],
    ['002/133/000', '002/133/000'],
    ['999/999/999', '131/313/131'],
    ['45/23', '23/01'],
    ['235/220', '302/231'],
    ['7', '3'],
  ])('%s settles to %s', (start, result) => {
    expect(stabilize(pile(start))).toEqual(pile(result));
    expect(toRows(stabilizeRecord(pile(start)).grid)).toEqual(pile(result));
  });

  test('one cell topples once for every four grains', () => {
    expect(stabilizeRecord([[8]])).toMatchObject({ topplings: 2n, lost: 8n, origin: [0, 0] });
    expect(stabilizeRecord([[4]])).toMatchObject({ topplings: 1n, lost: 4n });
  });

  test('topplings of all-4 on a torus with one sink (OEIS A249872)', () => {
    const topplings = [1, 2, 3, 4, 5, 6].map((side) => {
      const mask = make(side, side, (row, col) => row + col);
      return stabilizeRecord(
        make(side, side, () => 4),
        { mask, topology: 'torus' },
      ).topplings;
    });
    expect(topplings).toEqual([0n, 7n, 28n, 133n, 316n, 913n]);
  });
});

test('the answer has the form of the question, which is left alone', () => {
  const nested = pile('45/23');
  expect(stabilize(nested)).toEqual(pile('23/01'));
  expect(nested).toEqual(pile('45/23'));
  expect(stabilize('4,5\n2,3')).toBe('2,3\n0,1');
  expect(stabilize([[7n]])).toEqual([[3n]]);
  expect(stabilize(Uint8Array.of(4, 5, 2, 3), { shape: [2, 2] })).toEqual(
    Uint8Array.of(2, 3, 0, 1),
  );
  expect(stabilize({ shape: [1, 2], data: [4, 0] })).toEqual({ shape: [1, 2], data: [0, 1] });
});

describe('equals plain toppling', () => {
  test('on puzzle-sized piles', () => {
    const side = fc.integer({ min: 1, max: 18 });
    const piles = fc
      .tuple(side, side, fc.constantFrom(4, 9, 255, 2 ** 40))
      .chain(([rows, cols, max]) =>
        fc.array(fc.array(fc.integer({ min: 0, max }), { minLength: cols, maxLength: cols }), {
          minLength: rows,
          maxLength: rows,
        }),
      );
    fc.assert(
      fc.property(
        piles,
        (start) => void expect(stabilize(start).flat()).toEqual(twin(start).heights),
      ),
    );
  });

  test('on small domains of every kind', () => {
    fc.assert(fc.property(problems(11), expectTwin), { numRuns: 600 });
  });

  test('on larger ones', () => {
    fc.assert(fc.property(problems(44), expectTwin), { numRuns: 60 });
  });

  test('on huge cells', () => {
    const scaled = fc.tuple(problems(6), fc.bigInt(1n, 10n ** 40n));
    fc.assert(
      fc.property(scaled, ([{ start, options }, factor]) =>
        expectTwin({
          start: start.map((row) => row.map((cell) => BigInt(cell) * factor)),
          options,
        }),
      ),
      { numRuns: 60 },
    );
  });

  test('where WebAssembly is blocked', () => {
    vi.stubGlobal('WebAssembly', undefined);
    fc.assert(fc.property(problems(36), expectTwin), { numRuns: 40 });
  });
});

describe('passes verify', () => {
  const expectVerified = (start, options) => {
    const { grid, odometer } = stabilizeRecord(start, options);
    expect(verify(start, grid, odometer, options)).toEqual({ valid: true });
  };

  test('on piles too large for the twin', () => {
    const sinking = problems(200).filter(({ options }) => options.topology !== 'torus');
    fc.assert(
      fc.property(sinking, ({ start, options }) => expectVerified(start, options)),
      { numRuns: 40 },
    );
  });

  test.each([
    ['2^53-1 in every cell', make(64, 64, () => Number.MAX_SAFE_INTEGER)],
    ['cells of 100 digits', make(40, 33, (row, col) => 10n ** 99n + BigInt(row * col) ** 31n)],
    ['one huge cell', make(90, 70, (row, col) => (row === 3 && col === 50 ? 2 ** 50 : 0))],
    ['one grain on all-3', make(300, 300, (row, col) => (row === 100 && col === 170 ? 4 : 3))],
    ['a long strip', make(2, 70_000, (row, col) => (row + col) % 11)],
    ['a tall strip', make(3000, 1, (row) => row)],
  ])('%s', (_, start) => expectVerified(start));
});

test('a torus with no sink settles, or says that it never will', () => {
  const options = { topology: 'torus' };
  expect(stabilize(pile('400/000/000'), options)).toEqual(pile('011/100/100'));
  expect(() => stabilize(pile('433/333/330'), options)).toThrow(code('never-settles'));
  expect(() => stabilize([[10n ** 50n, 0n]], options)).toThrow(code('never-settles'));
});

test('jobs report rising progress, and can be interleaved or dropped', () => {
  const starts = [6, 7].map((height) => make(150, 140, (row, col) => height + ((row * col) % 3)));
  stabilizeJob(starts[0]).next();
  const jobs = starts.map((start) => stabilizeJob(start));
  const steps = jobs.map((job) => job.next());
  expect(steps.map((step) => step.done)).toEqual([false, false]);
  while (steps.some((step) => !step.done)) {
    for (const at of [0, 1]) {
      if (steps[at].done) continue;
      const { done } = steps[at].value;
      steps[at] = jobs[at].next();
      if (!steps[at].done && !(steps[at].value.done >= done)) expect.fail('Progress fell.');
    }
  }
  expect(steps.map((step) => toRows(step.value.grid))).toEqual(
    starts.map((start) => stabilize(start)),
  );
});

test('options that cannot go together are refused', () => {
  expect(() => stabilize([[1]], { infinite: true, topology: 'torus' })).toThrow(code('bad-option'));
  expect(() => stabilize([[1]], { infinite: 'no' })).toThrow(code('bad-option'));
  expect(() => stabilize([[1]], { background: 1 })).toThrow(code('bad-option'));
  expect(() => stabilize([4], { shape: [1, 1], infinite: true })).toThrow(code('bad-shape'));
});
