import fc from 'fast-check';
import { expect, test } from 'vitest';
import { make, picture, pile, problems, sha256, twin } from '../../test/piles';
import { source, sourceRecord, stabilize, stabilizeRecord, verify } from '../index';

const code = (code) => expect.objectContaining({ code });

test('the smallest sources', () => {
  expect([0, 3, 4n].map((grains) => picture(source(grains)))).toEqual(['0', '3', '010/101/010']);
  expect(sourceRecord(4)).toMatchObject({ origin: [-1, -1], topplings: 1n, lost: 0n });
  expect(picture(source(0, { background: 3 }))).toBe('3');
  expect(picture(source(2, { background: 2 }))).toBe('232/303/232');
});

test('the fewest grains that spill off each square (OEIS A259013)', () => {
  [4, 16, 44, 88, 144, 208].forEach((grains, at) => {
    expect(source(grains - 1).shape[0]).toBe(2 * at + 1);
    expect(source(grains).shape[0]).toBe(2 * at + 3);
  });
});

test.each([
  [16, 189, 77_107_818n, '53a9ba66849997b71ecd3b5d2375874ad9fef23c1db2c4383113f29ffdec2f34'],
  [20, 747, 19_146_778_996n, 'a946118fa6979c1d688196ec2383ac67983bd6906802e47191571fb093f97d4e'],
])('a source of 2^%i grains', (power, side, topplings, hash) => {
  const record = sourceRecord(2 ** power);
  expect([record.grid.shape, record.topplings]).toEqual([[side, side], topplings]);
  expect(sha256(record.grid)).toBe(hash);
});

test('what never settles, or cannot fit, is refused', () => {
  expect(() => source(1, { background: 3 })).toThrow(code('never-settles'));
  expect(() => source(0, { background: 4 })).toThrow(code('never-settles'));
  expect(() => source(10n ** 400n)).toThrow(code('limit'));
  expect(() => source(2 ** 40)).toThrow(code('limit'));
  for (const grains of [-1, 1.5, '4', NaN])
    expect(() => source(grains)).toThrow(code('bad-option'));
  expect(() => source(4, { background: -1 })).toThrow(code('bad-option'));
});

test('a hollow can hold an avalanche on a background of 3', () => {
  const options = { infinite: true, background: 3 };
  expect(stabilize(pile('000/040/000'), options)).toEqual(pile('010/101/010'));
});

test('the odometer is wider than the crop where toppled cells end at the background', () => {
  const options = { infinite: true, background: 1 };
  const start = pile('101/050/101');
  const { grid, odometer, origin } = stabilizeRecord(start, options);
  expect([picture(grid), picture(odometer), origin]).toEqual(['1', '1', [1, 1]]);
  const lopsided = pile('1011/0500/1011');
  const record = stabilizeRecord(lopsided, options);
  expect([picture(record.grid), record.odometer.shape]).toEqual(['0', [5, 5]]);
  expect(verify(lopsided, record.grid, record.odometer, options).valid).toBe(true);
});

test('the plane equals plain toppling in a box that no sand leaves', () => {
  const margin = 22;
  fc.assert(
    fc.property(problems(5), fc.nat(2), ({ start }, background) => {
      start = start.map((row) => row.map((cell) => Math.min(cell, 14)));
      const [rows, cols] = [start.length + 2 * margin, start[0].length + 2 * margin];
      const boxed = twin(
        make(rows, cols, (row, col) => start[row - margin]?.[col - margin] ?? background),
      );
      const options = { infinite: true, background };
      const { grid, origin, odometer } = stabilizeRecord(start, options);
      const placed = make(rows, cols, (row, col) => {
        const [y, x] = [row - margin - origin[0], col - margin - origin[1]];
        const inside = y >= 0 && x >= 0 && y < grid.shape[0] && x < grid.shape[1];
        return inside ? grid.data[y * grid.shape[1] + x] : background;
      });
      expect(placed.join()).toBe(boxed.heights.join());
      expect(verify(start, grid, odometer, options)).toEqual({ valid: true });
    }),
  );
});

test('a box that proves too small is enlarged', () => {
  const start = make(60, 60, (row, col) => (row + col ? 0 : 3000));
  expect(stabilizeRecord(start, { infinite: true }).grid).toEqual(source(3000));
});
