import { isLive, neighbor, resolveDomain, SINK } from '../domain/domain';
import { toRows } from '@gridfall/grid-core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { make, pile, problems, twin } from '../../test/piles';
import { sourceRecord, verify } from '../index';

test('says where a claim goes wrong', () => {
  const reason = (...grids) => verify(...grids.map(pile)).reason;
  expect(reason('45/23', '23/01', '11/11')).toBeUndefined();
  expect(reason('45/23', '45/23', '00/00')).toBe('Row 0, column 0 is not stable.');
  expect(reason('45/23', '23/02', '11/11')).toMatch(/^Row 1, column 1 holds 2, .* leave 1 there/);
  expect(reason('33', '00', '11')).toMatch('toppled more often than it had to');
  expect(reason('45/23', '23', '11/11')).toBe('The result is 1x2, but the start is 2x2.');
  expect(() => verify([[1]], [[-1]], [[0]])).toThrow('In the result');
});

test('on a torus, toppling every cell once more is caught', () => {
  expect(verify(pile('33/33'), pile('33/33'), pile('11/11'), { topology: 'torus' }).valid).toBe(
    false,
  );
});

test('accepts the true odometer, and no other', () => {
  let caughtByBurning = 0;
  fc.assert(
    fc.property(problems(4), fc.nat(2 ** 16), ({ start, options }, extra) => {
      const truth = twin(start, options);
      fc.pre(truth !== undefined);
      const [rows, cols] = [start.length, start[0].length];
      const nest = (cells) => make(rows, cols, (row, col) => cells[row * cols + col]);
      expect(verify(start, nest(truth.heights), nest(truth.odometer), options).valid).toBe(true);
      const more = truth.odometer.map((count, at) => count + BigInt((extra >> at) & 1));
      // The heights that the false odometer leaves, so that only burning can tell it from the true.
      const domain = resolveDomain({ shape: [rows, cols] }, options);
      const heights = truth.heights.map((height, at) => {
        if (!isLive(domain, at)) return height;
        const added = (cell) => (cell === SINK ? 0 : (extra >> cell) & 1);
        const received = [0, 1, 2, 3].map((way) => added(neighbor(domain, at, way)));
        return height - 4 * added(at) + received.reduce((sum, grains) => sum + grains);
      });
      fc.pre(heights.every((height) => height >= 0));
      const { valid, reason } = verify(start, nest(heights), nest(more), options);
      expect(valid).toBe(more.join() === truth.odometer.join());
      if (reason?.includes('toppled more often')) caughtByBurning++;
    }),
    { numRuns: 500 },
  );
  expect(caughtByBurning).toBeGreaterThan(20);
});

test('on the plane it finds where the start lay', () => {
  const options = { infinite: true, background: 2 };
  const { grid, odometer } = sourceRecord(100, { background: 2 });
  expect(verify([[102]], grid, odometer, options).valid).toBe(true);
  expect(verify([[2, 2, 102]], grid, odometer, options).valid).toBe(true);
  expect(verify([[103]], grid, odometer, options).valid).toBe(false);
  expect(verify([[102, 2, 1]], grid, odometer, options).valid).toBe(false);
  const changed = toRows(grid);
  changed[0][0] ^= 1;
  expect(verify([[102]], changed, odometer, options).valid).toBe(false);
  // A box that lets sand out gives a stable pile, but not the plane's.
  expect(verify([[4]], [[0]], [[1]], { infinite: true }).valid).toBe(false);
});
