import { mapProgress, type Job } from '@gridfall/grid-core';
import type { Work } from '@gridfall/grid-core/internal';

/** Makes a job of some work, whose progress is the bursts of `done()` out of `total`. */
export function inBursts<Result>(
  work: Work<Result>,
  done: () => number,
  total?: number,
): Job<Result> {
  return mapProgress(work, () => ({
    done: Math.min(done(), total ?? Infinity),
    total,
    unit: 'bursts',
  }));
}
