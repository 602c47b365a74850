import { runJob, toRows } from '@gridfall/grid-core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { make, picture, pile, problems, sha256, twin } from '../../test/piles';
import { add, check, identity, identityJob, inverse } from '../index';

const code = (code) => expect.objectContaining({ code });

test('small identities', () => {
  const shapes = [
    [2, 2],
    [3, 3],
    [2, 3],
    [4, 4],
  ];
  const expected = ['22/22', '212/101/212', '212/212', '2332/3223/3223/2332'];
  expect(shapes.map((shape) => picture(identity(shape)))).toEqual(expected);
});

test('grains in the identity (OEIS A307652)', () => {
  const grains = [8, 12, 40, 52, 72, 88, 136, 160, 216, 244];
  expect(grains.map((_, at) => Number(runJob(identityJob([at + 2, at + 2])).grains))).toEqual(
    grains,
  );
});

test.each([
  [128, '92009eba8f290a4876f21bbed21768e15fa72ad50aa18c212340cc84561053b3'],
  [512, '92803336081abb6f868b3937577974cfa943ed7fe093952e756d27b0f16f0736'],
])('the identity of side %i', (side, hash) => {
  expect(sha256(identity([side, side]))).toBe(hash);
});

const withSink = (side) =>
  problems(side).filter(
    ({ options: { topology, mask } }) => topology !== 'torus' || mask?.flat().includes(0),
  );

test('the identity is (6 - 6°)° on every domain', () => {
  fc.assert(
    fc.property(withSink(22), ({ start, options }) => {
      const [rows, cols] = [start.length, start[0].length];
      const { heights } = twin(
        make(rows, cols, () => 6),
        options,
      );
      const expected = twin(
        make(rows, cols, (row, col) => 6 - heights[row * cols + col]),
        options,
      );
      expect(identity([rows, cols], options).data.join()).toBe(expected.heights.join());
    }),
    { numRuns: 60 },
  );
});

test('the group laws hold on every domain', () => {
  fc.assert(
    fc.property(withSink(90), ({ start, options }) => {
      const zero = toRows(identity([start.length, start[0].length], options));
      const member = add(start, zero, options);
      const opposite = inverse(member, options);
      expect(check(opposite, options)).toEqual({ stable: true, recurrent: true });
      expect(add(member, zero, options).join()).toBe(member.join());
      expect(add(member, opposite, options).join()).toBe(zero.join());
    }),
    { numRuns: 40 },
  );
});

test('check finds as many recurrent piles as the group has members', () => {
  const count = (shape, options) =>
    Array.from({ length: 256 }, (_, bits) =>
      [0, 2, 4, 6].map((shift) => (bits >> shift) & 3),
    ).filter((data) => check({ shape, data }, options).recurrent).length;
  expect(count([2, 2])).toBe(192);
  expect(count([2, 2], { topology: 'cylinder' })).toBe(105);
  expect(count([4, 1], { topology: 'cylinder' })).toBe(5);
  expect(count([2, 2], { topology: 'torus' })).toBe(0);
  expect(check(pile('40/33'))).toEqual({ stable: false, recurrent: false });
  expect(check(pile('13'), { mask: [[0, 1]] }).stable).toBe(false);
});

test('a sum past 2^53 is exact', () => {
  const largest = Number.MAX_SAFE_INTEGER;
  expect(add([[largest]], [[largest - 1]])).toEqual([[1]]);
});

test('what has no answer is refused', () => {
  expect(() => inverse(pile('00/00'))).toThrow(code('not-recurrent'));
  expect(() => inverse(pile('44/44'))).toThrow('not stable');
  expect(() => add(pile('12'), pile('1/2'))).toThrow(code('bad-shape'));
  expect(() => identity([0, 3])).toThrow(code('bad-shape'));
  expect(() => identity([3, 3], { topology: 'torus' })).toThrow('no sink');
});
