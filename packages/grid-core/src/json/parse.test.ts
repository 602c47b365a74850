import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isGridfallError } from '../errors';
import { parseJson } from './parse';

test('integers keep every digit', () => {
  const text = '{"big":[9007199254740992,-9007199254740993],"safe":9007199254740991,"part":0.5}';
  const value = { big: [2n ** 53n, -(2n ** 53n) - 1n], safe: 2 ** 53 - 1, part: 0.5 };
  expect(parseJson(text)).toEqual(value);
});

test('__proto__ is a field like any other', () => {
  const value = parseJson('{"__proto__":{"x":1}}');
  expect([Object.keys(value), value.x]).toEqual([['__proto__'], undefined]);
});

test('agrees with the built-in JSON, on mutated text too', () => {
  const piece = fc.constantFrom('', ...'[]{},:"\\-.e0 \n');
  fc.assert(
    fc.property(
      fc.jsonValue({ maxDepth: 3 }),
      fc.nat(),
      fc.nat(1),
      piece,
      (value, at, cut, insert) => {
        const whole = JSON.stringify(value);
        const text =
          whole.slice(0, at % whole.length) + insert + whole.slice((at % whole.length) + cut);
        let ours;
        try {
          ours = parseJson(text);
        } catch (error) {
          expect(isGridfallError(error)).toBe(true);
          if (!/twice|too large/.test(error.message)) expect(() => JSON.parse(text)).toThrow();
          return;
        }
        const rounded = JSON.stringify(ours, (_, part) =>
          typeof part === 'bigint' ? Number(part) : part,
        );
        expect(rounded).toBe(JSON.stringify(JSON.parse(text)));
      },
    ),
    { numRuns: 1000 },
  );
});

test.each([
  ['', 'syntax', 1, 1],
  ['{\r\n  "a": 1,\r\n}', 'syntax', 3, 1],
  ['{a: 1}', 'syntax', 1, 2],
  ['{"a":1,"a":2}', 'syntax', 1, 8],
  ['[1 2]', 'syntax', 1, 4],
  ['["a\n"]', 'syntax', 1, 2],
  ['[01]', 'syntax', 1, 2],
  ['1 1', 'syntax', 1, 3],
  ['1e999', 'limit', 1, 1],
  ['9'.repeat(1001), 'limit', 1, 1],
  ['['.repeat(99), 'limit', 1, 65],
])('%j is refused', (text, code, line, column) => {
  expect(() => parseJson(text)).toThrow(expect.objectContaining({ code, line, column }));
});
