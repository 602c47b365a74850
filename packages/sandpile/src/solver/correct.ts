/**
 * The true odometer is the least one that leaves every cell stable. Toppling from any guess gives one
 * that is no lower, and gives exactly the true one if every cell above the floor toppled on the way:
 * among the cells too high by the most, the first to stop would have ended unstable.
 */
import { within, type Work } from '@gridfall/grid-core/internal';
import { fillCopies, inOwnRuns, inRuns, type Problem } from './layout';
import { topple } from './tiles';

/** Sixteen of these add up exactly in a double. Every true odometer is smaller. */
const LARGEST_GUESS = 2 ** 49;

/** The size of an odometer where most of its topplings are. */
export function* typicalOf({ layout, floor }: Problem, odometer: Float64Array): Work<number> {
  const sums = Float64Array.of(1, 1);
  yield* inRuns(layout, (index, end) => {
    for (; index < end; index++) {
      const size = Math.abs(Math.max(floor, odometer[index]));
      sums[0] += size;
      sums[1] += size * size;
    }
  });
  return sums[1] / sums[0];
}

/**
 * Errors grow from the sinks inwards, so a cell is lowered less where it topples less. Whatever came
 * in, it leaves what the proof needs: whole numbers that doubles add exactly, and 0 on every sink.
 */
function lower(
  problem: Problem,
  odometer: Float64Array,
  amount: number,
  typical: number,
): Work<void> {
  const { layout, sinks, floor } = problem;
  return inOwnRuns(layout, (index, end) => {
    for (; index < end; index++) {
      const share = Math.min(1, Math.sqrt(Math.abs(odometer[index]) / typical));
      const drop = 2 + amount * (0.15 + 0.85 * share);
      const lowered = Math.max(floor, Math.floor(odometer[index] - drop));
      odometer[index] = Math.abs(lowered) < LARGEST_GUESS && !sinks?.[index] ? lowered : 0;
    }
  });
}

/** Whether every cell above the floor is marked in `toppled`. Clears the marks. */
function* isProved(problem: Problem, odometer: Float64Array, toppled: Uint8Array): Work<boolean> {
  const { layout, sinks, floor } = problem;
  let unproved = 0;
  yield* inOwnRuns(layout, (index, end) => {
    for (; index < end; index++) {
      if (!toppled[index] && odometer[index] > floor && !sinks?.[index]) unproved++;
      toppled[index] = 0;
    }
  });
  return unproved === 0;
}

/**
 * Turns any guess into the true odometer, in place. It is lowered by up to `margin` and toppled, and
 * for as long as that proves nothing, lowered further and toppled again.
 */
export function* correct(
  problem: Problem,
  odometer: Float64Array,
  margin: number,
  typical: number,
): Work<void> {
  const toppled = new Uint8Array(problem.layout.length);
  for (let left = 1; ; left /= 4) {
    yield* lower(problem, odometer, margin, typical);
    yield* fillCopies(problem.layout, odometer);
    yield* within(1 - left, 1 - left / 4, topple(problem, odometer, toppled, margin, false));
    if (yield* isProved(problem, odometer, toppled)) return;
    // The first miss is usually a near one.
    margin *= left === 1 ? 0.7 : 2;
  }
}
