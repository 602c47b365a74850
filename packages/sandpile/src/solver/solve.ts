/** The solver's entry: whole grids go in and come out, and only what symmetry leaves is solved. */
import type { Cells } from '@gridfall/grid-core';
import { sidesOf, type Work } from '@gridfall/grid-core/internal';
import type { Domain } from '../domain/domain';
import { findOdometer } from './find-odometer';
import { findRoll, rolled } from './roll';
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

function* solveAsItLies(
  sand: Sand,
  domain: Domain,
  { target, withOdometer, signed = false }: SolveOptions,
): Work<{ heights: Uint8Array | Float64Array; odometer: Float64Array }> {
  const problem = yield* foldProblem(sand, domain, target === 'recurrent' ? -Infinity : 0);
  const folded = yield* findOdometer(problem);
  const heights = yield* unfoldHeights(problem, folded, signed);
  const odometer = new Float64Array(withOdometer ? heights.length : 0);
  if (withOdometer) yield* unfold(problem.layout, folded, odometer);
  return { heights, odometer };
}

/** Sand small enough for doubles, where there is a sink and WebAssembly. */
export function* solve(sand: Sand, domain: Domain, options: SolveOptions = {}): Work<Settled> {
  const roll = yield* findRoll(sand, domain);
  if (!roll) return yield* solveAsItLies(sand, domain, options);
  const sides = sidesOf(domain);
  const live = domain.live && (yield* rolled(domain.live, sides, roll));
  const { heights, odometer } = yield* solveAsItLies(
    yield* rolled(sand, sides, roll),
    { ...domain, live },
    options,
  );
  const back = sides.map((size, axis) => size - roll[axis]);
  return {
    heights: yield* rolled(heights, sides, back),
    odometer: yield* rolled(odometer, sides, back),
  };
}
