import { expect, test } from 'vitest';
import { GridfallError, isGridfallError } from './errors';

test('the message starts with the place, if there is one', () => {
  const error = new GridfallError('ragged', 'Too long.', { line: 3, column: 7 });
  expect(error).toMatchObject({
    message: '3:7: Too long.',
    reason: 'Too long.',
    line: 3,
    column: 7,
  });
  expect(new GridfallError('limit', 'Too big.').message).toBe('Too big.');
});

test('errors of another copy of the package are known, and other errors are not', () => {
  const twin = Object.assign(new Error(), { name: 'GridfallError', code: 'limit' });
  const system = Object.assign(new Error(), { code: 'ENOENT' });
  expect([twin, system, null].map(isGridfallError)).toEqual([true, false, false]);
});
