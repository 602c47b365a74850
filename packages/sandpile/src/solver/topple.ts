import type { Work } from '@gridfall/grid-core/internal';
import { fillGhosts, gain, inRuns, type Problem } from './layout';
import { toppleTiles } from './tiles';

/** The plain twin of `toppleTiles`, for which a visit is a sweep. */
export function* toppleSweeps(
  { layout, sand, sinks }: Problem,
  odometer: Float64Array,
  toppled: Uint8Array,
  expected: number,
  givesUp: boolean,
): Work<boolean> {
  for (let sweep = 0; !givesUp || sweep < expected; sweep++) {
    let unstable = 0;
    yield* inRuns(layout, (index, end) => {
      for (; index < end; index++) {
        const height = sand[index] + gain(odometer, index, layout.stride);
        if (height < 4 || sinks?.[index]) continue;
        odometer[index] += Math.floor(height / 4);
        toppled[index] = 1;
        unstable++;
      }
    });
    fillGhosts(layout, odometer);
    if (unstable === 0) return true;
    yield;
  }
  return false;
}

/**
 * Raises `odometer`, whose copies are up to date, by legal topplings until no cell is above 3.
 * Marks in `toppled` the cells that toppled. Progress is judged by the `expected` visits to
 * each tile. With `givesUp` it stops after those, and returns false if it had not finished.
 */
export function* topple(
  problem: Problem,
  odometer: Float64Array,
  toppled: Uint8Array,
  expected: number,
  givesUp: boolean,
): Work<boolean> {
  const finished = yield* toppleTiles(problem, odometer, toppled, expected, givesUp);
  if (finished !== undefined) return finished;
  return yield* toppleSweeps(problem, odometer, toppled, expected, givesUp);
}
