import { expect, test } from 'vitest';
import { crush } from '..';

// prettier-ignore
test.each([
  ['R G B\nR B G\nR G G\n', '. G B\n. B G\n. G G\n'],
  [['🍎🍋🍇', '🍇🍇🍇'], ['...', '🍎🍋🍇']],
  [[['red', 'red', 'red'], ['tan', '.', 'red']], [['.', '.', '.'], ['tan', '.', 'red']]],
])('%j comes back in its own symbols', (board, stable) => {
  expect(crush(board)).toEqual(stable);
});

test('a sentence is no board', () => {
  expect(() => crush('this is not a board')).toThrow(expect.objectContaining({ code: 'bad-cell' }));
});
