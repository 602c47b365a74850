import type { Work } from '../work';

const SLICE_MILLISECONDS = 10;

/**
 * The cost of bigint arithmetic is hard to foresee, so it pauses after every small piece, and the
 * clock decides which of those pauses are passed on.
 */
export function* paced<Result>(work: Work<Result>): Work<Result> {
  let share = 0;
  let due = performance.now() + SLICE_MILLISECONDS;
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    share = step.value ?? share;
    if (performance.now() < due) continue;
    yield share;
    due = performance.now() + SLICE_MILLISECONDS;
  }
}
