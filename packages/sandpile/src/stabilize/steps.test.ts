import fc from 'fast-check';
import { expect, test } from 'vitest';
import { picture, pile, problems, twin } from '../../test/piles';
import { sourceRecord, stabilizeRecord, stabilizeSteps } from '../index';

const neverSettles = expect.objectContaining({ code: 'never-settles' });

test('every unstable cell topples once a step', () => {
  expect([...stabilizeSteps(pile('123/456/789'))].map(({ grid }) => picture(grid))).toEqual(
    '123/456/789 234/244/577 251/423/265 412/054/432 033/321/053 033/331/114 033/332/120'.split(
      ' ',
    ),
  );
});

test('the last step is the record', () => {
  fc.assert(
    fc.property(problems(8), ({ start, options }) => {
      const last = () => [...stabilizeSteps(start, options)].at(-1);
      if (!twin(start, options)) return void expect(last).toThrow(neverSettles);
      const [state, { grid, odometer, topplings, lost }] = [
        last(),
        stabilizeRecord(start, options),
      ];
      expect(state.odometer.data.join()).toBe(odometer.data.join());
      expect([picture(state.grid), state.topplings, state.lost]).toEqual([
        picture(grid),
        topplings,
        lost,
      ]);
    }),
  );
});

test.each([255, Number.MAX_SAFE_INTEGER, 10n ** 30n])('cells of %s do not overflow', (cell) => {
  const [, { grid }] = stabilizeSteps([[cell, cell, cell]]);
  expect([...grid.data].map((left) => BigInt(cell) - BigInt(left))).toEqual([3n, 2n, 3n]);
});

test('on the plane the grid grows with the sand', () => {
  const last = [...stabilizeSteps([[200]], { infinite: true })].at(-1);
  const { grid, odometer, origin, topplings } = sourceRecord(200);
  expect(last).toMatchObject({ grid, odometer, origin, topplings });
  expect(() => [...stabilizeSteps([[4]], { infinite: true, background: 3 })]).toThrow(neverSettles);
});
