/** The one coroutine inside the packages, and how it becomes a `Job` for their callers. */
import { mapProgress, relay, type Job } from '../job';

/** Yields every few milliseconds: the share of itself that is done, when it can tell. */
export type Work<Result> = Generator<number | undefined, Result, void>;

/** Cells to handle between two yields. */
export const SLICE = 2 ** 16;

const TOTAL = 10_000;
const SLICE_MILLISECONDS = 10;

/** Runs `work` as the stretch `from` to `to` of a larger piece of work. */
export function within<Result>(from: number, to: number, work: Work<Result>): Work<Result> {
  return mapProgress(work, (share = 0) => from + (to - from) * share);
}

/** A job whose progress is the share of `work` that is done. */
export function asJob<Result>(work: Work<Result>): Job<Result> {
  let done = 0;
  return mapProgress(work, (share = 0) => {
    done = Math.max(done, Math.floor(TOTAL * share));
    return { done, total: TOTAL };
  });
}

/** For work whose cost is hard to foresee: it pauses often, and the clock picks which pauses count. */
export function throttled<Result>(work: Work<Result>): Work<Result> {
  let latest = 0;
  let due = performance.now() + SLICE_MILLISECONDS;
  return relay(work, (share = latest) => {
    latest = share;
    if (performance.now() < due) return [];
    due = performance.now() + SLICE_MILLISECONDS;
    return [share];
  });
}

/** Calls `visit` on consecutive stretches of 0 to `count`, yielding between them. */
export function* inSlices(
  count: number,
  visit: (from: number, to: number) => void,
  slice = SLICE,
): Work<void> {
  for (let from = 0; from < count; from += slice) {
    if (from) yield;
    visit(from, Math.min(count, from + slice));
  }
}

/** Calls `visit` on each row of a grid, or on pieces of it where rows are long. */
export function* inRows(
  rows: number,
  cols: number,
  visit: (row: number, from: number, to: number) => void,
): Work<void> {
  for (let row = 0, cells = 0; row < rows; row++) {
    for (let from = 0; from < cols; from += SLICE) {
      const to = Math.min(cols, from + SLICE);
      visit(row, from, to);
      cells += to - from + 8;
      if (cells < SLICE) continue;
      cells = 0;
      yield;
    }
  }
}

/** Fills a large array without holding a job up. */
export function* fill(values: Float64Array, value: number): Work<Float64Array> {
  yield* inSlices(values.length, (from, to) => values.fill(value, from, to), 16 * SLICE);
  return values;
}
