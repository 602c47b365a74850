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

test.each(['this is not a board', 'My nice board\nR G B', 'col1,col2\nR,G', 'Board\nRGBYR'])(
  '%j is no board',
  (text) => {
    expect(() => crush(text)).toThrow(expect.objectContaining({ code: 'bad-cell' }));
  },
);
