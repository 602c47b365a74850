/**
 * The true odometer is the least one that leaves no cell above 3. Toppling from any guess gives one
 * that is no lower, and gives exactly the true one if every cell above the floor toppled on the way:
 * among the cells too high by the most, the first to stop would have ended above 3.
 */
import type { Work } from '../work';
import { fillCopies, inRuns, type Pile } from './lattice';
import { topple } from './topple';

/** Turns any whole-number guess into the true odometer, in place. `step` is the first lowering. */
export function* correct(pile: Pile, odometer: Float64Array, step: number): Work<void> {
  const { lattice, sinks, floor } = pile;
  const toppled = new Uint8Array(lattice.length);
  for (; ; step *= 2) {
    yield* fillCopies(lattice, odometer);
    yield* topple(pile, odometer, toppled);
    let unproved = 0;
    yield* inRuns(lattice, (index, end, row) => {
      if (lattice.diagonal) end = index + row + 1;
      for (; index < end; index++) {
        if (!toppled[index] && odometer[index] > floor && !sinks?.[index]) unproved++;
      }
    });
    if (unproved === 0) return;
    yield* inRuns(lattice, (index, end) => {
      toppled.fill(0, index, end);
      for (; index < end; index++) {
        if (!sinks?.[index]) odometer[index] = Math.max(floor, odometer[index] - step);
      }
    });
  }
}

/** The pile's true odometer. */
export function* solve(pile: Pile): Work<Float64Array> {
  const odometer = new Float64Array(pile.lattice.length);
  yield* correct(pile, odometer, 16);
  return odometer;
}
