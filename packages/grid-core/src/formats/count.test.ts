import { expect, test } from 'vitest';
import { decodeText, parseCount, parseShape } from '.';

test.each([
  ['0', 0n],
  [' 65536 ', 65536n],
  ['2^16', 65536n],
  ['2**16', 65536n],
  ['1e6', 1000000n],
  ['2.5E+6', 2500000n],
  ['10^18', 10n ** 18n],
  ['2^53-1', 9007199254740991n],
  ['10^100+1', 10n ** 100n + 1n],
  ['1_000_000', 1000000n],
  ['1^99999999999999999999', 1n],
  ['7^0', 1n],
  ['9'.repeat(100), 10n ** 100n - 1n],
])('the count %s', (text, count) => {
  expect(parseCount(text)).toBe(count);
});

test.each([
  ...[
    '',
    '-1',
    '1.5',
    '1.000',
    '1,000',
    '1e-3',
    '1.25e1',
    'ten',
    '0x10',
    '2^',
    '2^2-5',
    '1__0',
    5,
  ].map((text) => [text, 'bad-option']),
  ...['10^1000', '9^999999999999', '1e999999999', '9'.repeat(5000)].map((text) => [text, 'limit']),
])('%j is refused as a count', (text, code) => {
  expect(() => parseCount(text)).toThrow(expect.objectContaining({ code }));
});

test.each(['3x4', '3X4', '3×4', ' 3 x 2^2 '])('the shape %s', (text) => {
  expect(parseShape(text)).toEqual([3, 4]);
});

test.each([
  ...['3', '3x', '0x4', '3x4x5', '-3x4', '1.5x2', undefined].map((text) => [text, 'bad-shape']),
  ...['16385x16384', '1e400x1'].map((text) => [text, 'limit']),
])('%j is refused as a shape', (text, code) => {
  expect(() => parseShape(text)).toThrow(expect.objectContaining({ code }));
});

test('decodeText drops the byte order mark of UTF-8 and UTF-16', () => {
  const marked = (encoding) => Buffer.from('\uFEFFé😀', encoding);
  const files = [Buffer.from('é😀'), marked('utf8'), marked('utf16le'), marked('utf16le').swap16()];
  expect(files.map(decodeText)).toEqual(new Array(4).fill('é😀'));
});
