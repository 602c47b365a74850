/** The solver's door: whole grids go in and come out, and only what symmetry leaves is solved. */
import type { Domain } from '../domain';
import type { Work } from '../work';
import { solve } from './solve';
import { foldPile, unfold, unfoldHeights, type Sand } from './symmetry';

export interface Settled {
  readonly heights: Uint8Array;
  /** Empty unless it was asked for. */
  readonly odometer: Float64Array | bigint[];
}

/** Sand small enough for doubles, where there is a sink. */
export function* settleSand(
  sand: Sand,
  domain: Domain,
  counted: boolean,
  floor = 0,
): Work<Settled & { odometer: Float64Array }> {
  const pile = yield* foldPile(sand, domain, floor);
  const folded = yield* solve(pile);
  const heights = yield* unfoldHeights(pile, folded);
  const odometer = new Float64Array(counted ? heights.length : 0);
  if (counted) yield* unfold(pile.lattice, folded, odometer);
  return { heights, odometer };
}
