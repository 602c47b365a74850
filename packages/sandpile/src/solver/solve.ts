/** The solver's entry: whole grids go in and come out, and only what symmetry leaves is solved. */
import type { Cells } from '@gridfall/grid-core';
import type { Work } from '@gridfall/grid-core/internal';
import type { Domain } from '../domain/domain';
import { findOdometer } from './find-odometer';
import { foldProblem, unfold, unfoldHeights, type Sand } from './symmetry';

export interface Settled {
  /** On a lattice these are bytes, unless the options say `signed`. */
  readonly heights: Cells;
  /** May be empty unless it was asked for. */
  readonly odometer: Cells;
}

export interface SolveOptions {
  /** What toppling leaves, which is the default, or the recurrent pile equivalent to the sand. */
  readonly target?: 'stable' | 'recurrent';
  readonly withOdometer?: boolean;
  /** Whether cells may end below 0. */
  readonly signed?: boolean;
}

/** Sand small enough for doubles, where there is a sink and WebAssembly. */
export function* solve(
  sand: Sand,
  domain: Domain,
  { target, withOdometer, signed = false }: SolveOptions = {},
): Work<Settled> {
  const problem = yield* foldProblem(sand, domain, target === 'recurrent' ? -Infinity : 0);
  const folded = yield* findOdometer(problem);
  const heights = yield* unfoldHeights(problem, folded, signed);
  const odometer = new Float64Array(withOdometer ? heights.length : 0);
  if (withOdometer) yield* unfold(problem.layout, folded, odometer);
  return { heights, odometer };
}
