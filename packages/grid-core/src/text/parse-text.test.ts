import { expect, test } from 'vitest';
import { openGrid, parseText } from '../internal';

test.each([
  ['\uFEFF 1  2 \r\n\r\n3\u00a04.0', '1 2\n3 4'],
  ['1, 2\n3, 4\n', '1,2\n3,4\n'],
  ['1\t2\r\n', '1\t2\n'],
  ['[\n [1, 2],\n [3, 9007199254740993]\n]', '[[1,2],[3,9007199254740993]]'],
  ['{ "data": [1, 2], "shape": [2, 1] }\n', '{"shape":[2,1],"data":[1,2]}\n'],
])('a string %j comes back as %j', (text, expected) => {
  const { grid, restore } = openGrid(text);
  expect(restore(grid)).toBe(expected);
});

test.each([
  ['', 'empty', 1, 1],
  ['Title\n1 2', 'bad-cell', 1, 1],
  ['# comment\n1 2', 'bad-cell', 1, 1],
  ['..#', 'bad-cell', 1, 1],
  ['1 2\n3', 'ragged', 2, 2],
  ['1,,2', 'bad-cell', 1, 3],
  ['1,000', 'bad-cell', 1, 3],
  ['1.000;2', 'bad-cell', 1, 1],
  ['[[1,-2]]', 'bad-cell', 1, 5],
  ['[[1],[2,3]]', 'ragged', 1, 9],
  ['[1,2]', 'bad-shape', 1, 2],
  ['[[1]] x', 'syntax', 1, 7],
  ['[[1]', 'syntax', 1, 5],
  ['9'.repeat(1001), 'limit', 1, 1],
])('the entries refuse %j', (text, code, line, column) => {
  expect(() => openGrid(text)).toThrow(expect.objectContaining({ code, line, column }));
});

test('a text too long for the strict reader is sent to readGrid', () => {
  expect(() => openGrid('1 '.repeat(2 ** 25 + 1))).toThrow(/readGrid/);
});

test.each([
  ['..#\r\n#WF', undefined],
  [' .  .  # \n # [W] F ', [1, 1]],
  ['[.]. #\n # W F', [0, 0]],
  ['0 0 [2]\n2 1 3', [0, 2]],
])('the map %j', (text, carrier) => {
  const parsed = parseText(text);
  expect(parsed.grid).toEqual({ shape: [2, 3], data: Uint8Array.of(0, 0, 2, 2, 1, 3) });
  expect(parsed.carrier).toEqual(carrier);
});

test.each([
  ['..\n.x', 2, 2],
  ['My map\n..', 1, 1],
  ['[.][#]', 1, 5],
  ['..\n...', 2, 3],
])('the map %j is refused', (text, line, column) => {
  expect(() => parseText(text)).toThrow(expect.objectContaining({ line, column }));
});
