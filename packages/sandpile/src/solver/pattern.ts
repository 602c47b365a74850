/**
 * Averaging wipes out a fine periodic pattern, yet the pattern decides the final heights. So it is
 * taken out of the sand before halving, and laid over the coarser copy at its own size.
 */
import type { Work } from '@gridfall/grid-core/internal';
import { inRuns, type Problem } from './layout';

const LONGEST_PERIOD = 16;
/** The share of the cells that may break the pattern. */
const FLAWS = 0.02;

/** One tile, repeated from the top left corner. */
export interface Pattern {
  readonly rows: number;
  readonly cols: number;
  readonly tile: Float64Array;
}

/** The shortest shift along an axis that leaves nearly all the sand as it is, or 0. */
function* periodOf({ layout, sand, sinks }: Problem, axis: 'rows' | 'cols'): Work<number> {
  const down = axis === 'rows';
  const allowed = FLAWS * layout.rows.kept * layout.cols.kept;
  for (let period = 1; period <= Math.min(LONGEST_PERIOD, layout[axis].kept / 2); period++) {
    const shift = down ? period * layout.stride : period;
    let flaws = 0;
    yield* inRuns(layout, (index, end, row, col) => {
      if (flaws > allowed || (down && row < period)) return;
      for (index += down || col > 0 ? 0 : period; index < end; index++) {
        if (sand[index] !== sand[index - shift] && !sinks?.[index] && !sinks?.[index - shift]) {
          flaws++;
        }
      }
    });
    if (flaws <= allowed) return period;
  }
  return 0;
}

/** The pattern that most cells follow, unless there is none or it is flat. */
export function* patternOf(problem: Problem): Work<Pattern | undefined> {
  const { layout, sand, sinks } = problem;
  if (layout.layerStride) return undefined;
  const rows = yield* periodOf(problem, 'rows');
  const cols = rows && (yield* periodOf(problem, 'cols'));
  if (rows * cols < 2) return undefined;
  // Boyer and Moore's vote finds the majority for each cell of the tile.
  const tile = new Float64Array(rows * cols);
  const leads = new Int32Array(tile.length);
  yield* inRuns(layout, (index, end, row, col) => {
    for (; index < end; index++, col++) {
      if (sinks?.[index]) continue;
      const at = (row % rows) * cols + (col % cols);
      if (leads[at] === 0) tile[at] = sand[index];
      leads[at] += tile[at] === sand[index] ? 1 : -1;
    }
  });
  return { rows, cols, tile };
}

/** The pile with `times` the pattern added to every live cell. Its ghosts are left empty. */
export function* withPattern(
  problem: Problem,
  { rows, cols, tile }: Pattern,
  times: number,
): Work<Problem> {
  const { layout, sinks } = problem;
  const sand = new Float64Array(layout.length);
  yield* inRuns(layout, (index, end, row, col) => {
    for (; index < end; index++, col++) {
      if (sinks?.[index]) continue;
      sand[index] = problem.sand[index] + times * tile[(row % rows) * cols + (col % cols)];
    }
  });
  return { ...problem, sand };
}
