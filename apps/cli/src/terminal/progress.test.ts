import { expect, test } from 'vitest';
import { describeProgress } from './progress';

test.each([
  [{ done: 25, total: 100 }, 0, 10_000, '██████░░░░░░░░░░░░░░░░░░ 25%, 30 s left'],
  // Work done before a resume took none of this run's time.
  [{ done: 75, total: 100 }, 50, 600_000, '██████████████████░░░░░░ 75%, 10 min left'],
  [{ done: 0, total: 100 }, 0, 2000, '░░░░░░░░░░░░░░░░░░░░░░░░ 0%, 2 s'],
  [{ done: 1234567, unit: 'bursts' }, 0, 7_200_000, '1,234,567 bursts, 2.0 h'],
])('%o', (progress, from, elapsed, line) => {
  expect(describeProgress(progress, from, elapsed)).toBe(line);
});
