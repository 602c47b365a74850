import { runJob } from '@gridfall/grid-core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Tape } from './tape';

function* squares(last: number) {
  for (let step = 0; step <= last; step++) yield step * step;
}

test('gives the state asked for, in any order, however few are kept', () => {
  const cells = fc.constantFrom(1, 2 ** 20, 2 ** 30);
  fc.assert(
    fc.property(fc.nat(30), cells, fc.array(fc.nat(40)), (last, size, asked) => {
      const tape = new Tape(
        () => squares(last),
        () => size,
      );
      for (const wanted of asked) {
        const step = Math.min(wanted, last);
        expect(runJob(tape.reach(wanted))).toEqual([step, step * step]);
        if (step === last) expect(tape.last).toBe(last);
      }
    }),
  );
});

test('moves on even when its deadline has passed', () => {
  const tape = new Tape(
    () => squares(100),
    () => 1,
  );
  const steps = [1, 2, 3].map(() => runJob(tape.reach(50, -1))[0]);
  expect(steps).toEqual([0, 2, 4]);
});

test('does not take a stepper that failed for one that ended', () => {
  function* failing() {
    yield* squares(3);
    throw new Error('never settles');
  }
  const tape = new Tape(failing, () => 1);
  for (let tries = 0; tries < 2; tries++)
    expect(() => runJob(tape.reach(9))).toThrow('never settles');
  expect([runJob(tape.reach(2)), tape.last]).toEqual([[2, 4], undefined]);
});
