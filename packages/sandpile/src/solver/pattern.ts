/**
 * Averaging wipes out a fine periodic pattern, yet the pattern decides the final heights. So it is
 * taken out of the sand before halving, and laid over the coarser copy at its own size.
 */
import type { Work } from '../work';
import { inRuns, type Pile } from './lattice';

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
function* periodOf({ lattice, sand, sinks }: Pile, axis: 'rows' | 'cols'): Work<number> {
  const down = axis === 'rows';
  const allowed = FLAWS * lattice.rows.kept * lattice.cols.kept;
  for (let period = 1; period <= Math.min(LONGEST_PERIOD, lattice[axis].kept / 2); period++) {
    const shift = down ? period * lattice.stride : period;
    let flaws = 0;
    yield* inRuns(lattice, (index, end, row, col) => {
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
export function* patternOf(pile: Pile): Work<Pattern | undefined> {
  const { lattice, sand, sinks } = pile;
  const rows = yield* periodOf(pile, 'rows');
  const cols = rows && (yield* periodOf(pile, 'cols'));
  if (rows * cols < 2) return undefined;
  // Boyer and Moore's vote finds the majority for each cell of the tile.
  const tile = new Float64Array(rows * cols);
  const leads = new Int32Array(tile.length);
  yield* inRuns(lattice, (index, end, row, col) => {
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
export function* withPattern(pile: Pile, { rows, cols, tile }: Pattern, times: number): Work<Pile> {
  const { lattice, sinks } = pile;
  const sand = new Float64Array(lattice.length);
  yield* inRuns(lattice, (index, end, row, col) => {
    for (; index < end; index++, col++) {
      if (sinks?.[index]) continue;
      sand[index] = pile.sand[index] + times * tile[(row % rows) * cols + (col % cols)];
    }
  });
  return { ...pile, sand };
}
