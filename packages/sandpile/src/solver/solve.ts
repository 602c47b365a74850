/** The solver's entry: whole grids go in and come out, and only what symmetry leaves is solved. */
import type { Work } from '@gridfall/grid-core/internal';
import type { Domain } from '../domain/domain';
import { findOdometer } from './find-odometer';
import { foldProblem, unfold, unfoldHeights, type Sand } from './symmetry';

export interface Settled {
  readonly heights: Uint8Array;
  /** Empty unless it was asked for. */
  readonly odometer: Float64Array | bigint[];
}

export interface SolveOptions {
  /** What toppling leaves, which is the default, or the recurrent pile equivalent to the sand. */
  readonly target?: 'stable' | 'recurrent';
  readonly withOdometer?: boolean;
}

/** Sand small enough for doubles, where there is a sink. */
export function* solve(
  sand: Sand,
  domain: Domain,
  { target, withOdometer }: SolveOptions = {},
): Work<Settled & { odometer: Float64Array }> {
  const problem = yield* foldProblem(sand, domain, target === 'recurrent' ? -Infinity : 0);
  const folded = yield* findOdometer(problem);
  const heights = yield* unfoldHeights(problem, folded);
  const odometer = new Float64Array(withOdometer ? heights.length : 0);
  if (withOdometer) yield* unfold(problem.layout, folded, odometer);
  return { heights, odometer };
}
