import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from './random';

/** xoshiro128** as its authors define it, in bigints. */
function* plainXoshiro(state) {
  const wrap = (bits) => BigInt.asUintN(32, bits);
  const rotate = (bits, by) => wrap((bits << by) | (bits >> (32n - by)));
  const words = state.map(BigInt);
  for (;;) {
    yield Number(wrap(rotate(wrap(words[1] * 5n), 7n) * 9n));
    const shifted = wrap(words[1] << 9n);
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate(words[3], 11n);
  }
}

const draw = (random, length) => Array.from({ length }, () => random.uint32());

test('is xoshiro128**', () => {
  fc.assert(
    fc.property(fc.maxSafeNat(), fc.maxSafeNat(), (seed, stream) => {
      const random = new Random(seed, stream);
      const plain = plainXoshiro(random.state);
      expect(draw(random, 50)).toEqual(Array.from({ length: 50 }, () => plain.next().value));
    }),
  );
});

test('keeps the sequences on which stored replays rest', () => {
  expect(draw(new Random(), 4)).toEqual([538802986, 2887922222, 1678768444, 4236242390]);
  const random = new Random(2 ** 53 - 1, 2 ** 32 + 7);
  expect([6, 1000, 2 ** 30 + 1, 2 ** 31 - 1].map((count) => random.below(count))).toEqual([
    3, 716, 56092229, 854326083,
  ]);
});

test('near seeds and streams start unalike', () => {
  const firsts = Array.from({ length: 900 }, (_, pair) =>
    new Random(pair % 30, Math.floor(pair / 30)).uint32(),
  );
  expect(new Set(firsts).size).toBe(900);
});

test('goes on from a saved state', () => {
  const [random, copy] = [new Random(5), new Random()];
  draw(random, 3);
  copy.state = random.state;
  expect(draw(copy, 9)).toEqual(draw(random, 9));
});

test('below is unbiased where a plain remainder would favour the lowest third twofold', () => {
  const random = new Random(1);
  const draws = Array.from({ length: 30_000 }, () => random.below(3 * 2 ** 29));
  expect(draws.filter((value) => value < 2 ** 29).length / draws.length).toBeCloseTo(1 / 3, 1);
});

test.each([
  () => new Random(-1),
  () => new Random(0, 0.5),
  () => new Random(2 ** 53),
  () => new Random().below(0),
  () => new Random().below(2 ** 31),
])('refuses %s', (call) => {
  expect(call).toThrow(expect.objectContaining({ code: 'bad-option' }));
});
