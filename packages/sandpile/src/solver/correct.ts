/**
 * The true odometer is the least one that leaves every cell stable. Toppling from any guess gives one
 * that is no lower, and gives exactly the true one if every cell above the floor toppled on the way:
 * among the cells too high by the most, the first to stop would have ended unstable.
 */
import { within, type Work } from '@gridfall/grid-core/internal';
import { fillCopies, inOwnRuns, inRuns, type Problem } from './layout';
import { topple, type Marks } from './tiles';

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

/** A cell is lowered less where it topples less, since errors grow from the sinks inwards. This share holds everywhere. */
const LEAST_SHARE = 0.15;
/** After a miss, which is usually a near one, the margin is this share of the first, and then grows. */
const [SECOND_MARGIN, GROWTH] = [0.25, 1.15];
/** From then on a cell also falls by a multiple of its slack: this share of its last fall, less its topplings since. */
const SLACK_SHARE = 0.65;
const [LEAST_REPEAT, MOST_REPEAT] = [0.5, 1.6];

/**
 * That multiple. The excess is a dome, whose area shrinks with its height, so the cells that are left
 * unproved, over those that the last fall proved, tell how much more is needed.
 */
function repeatOf(unproved: number, before: number): number {
  return Math.max(
    LEAST_REPEAT,
    Math.min(MOST_REPEAT, (1.5 * unproved) / Math.max(1, before - unproved)),
  );
}

/** Whatever came in, it leaves what the proof needs: whole numbers that doubles add exactly, and 0 on every sink. */
function lower(
  problem: Problem,
  odometer: Float64Array,
  { toppled, slack }: Marks,
  margin: number,
  typical: number,
  repeat: number,
): Work<void> {
  const { layout, sinks, floor } = problem;
  return inOwnRuns(layout, (index, end) => {
    toppled.fill(0, index, end);
    for (; index < end; index++) {
      const before = odometer[index];
      const share = Math.min(1, Math.sqrt(Math.abs(before) / typical));
      const drop =
        2 +
        margin * (LEAST_SHARE + (1 - LEAST_SHARE) * share) +
        (slack ? repeat * Math.max(0, slack[index]) : 0);
      const lowered = Math.max(floor, Math.floor(before - drop));
      const isSound = Math.abs(lowered) < LARGEST_GUESS && !sinks?.[index];
      odometer[index] = isSound ? lowered : 0;
      if (slack) slack[index] = isSound ? SLACK_SHARE * (before - lowered) : 0;
    }
  });
}

/** The cells above the floor that have not toppled. */
function* countUnproved(
  problem: Problem,
  odometer: Float64Array,
  { toppled }: Marks,
): Work<number> {
  const { layout, sinks, floor } = problem;
  let unproved = 0;
  yield* inOwnRuns(layout, (index, end) => {
    for (; index < end; index++) {
      if (!toppled[index] && odometer[index] > floor && !sinks?.[index]) unproved++;
    }
  });
  return unproved;
}

/**
 * Turns any guess into the true odometer, in place. It is lowered by up to `margin` and toppled. For as
 * long as that proves nothing, it is lowered and toppled again: a little everywhere, since the proof
 * needs that, and more and more where cells did not topple back, since the excess lies there.
 */
export function* correct(
  problem: Problem,
  odometer: Float64Array,
  margin: number,
  typical: number,
): Work<void> {
  const { length } = problem.layout;
  const marks: Marks = { toppled: new Uint8Array(length) };
  for (let left = 1, repeat = 0, before = 0; ; left /= 2) {
    yield* lower(problem, odometer, marks, margin, typical, repeat);
    yield* fillCopies(problem.layout, odometer);
    yield* within(1 - left, 1 - left / 2, topple(problem, odometer, margin, marks));
    const unproved = yield* countUnproved(problem, odometer, marks);
    if (!unproved) return;
    [repeat, before] = [repeatOf(unproved, before), unproved];
    margin *= marks.slack ? GROWTH : SECOND_MARGIN;
    marks.slack ??= new Float32Array(length);
  }
}
