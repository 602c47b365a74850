/**
 * One lap is tried out on top of the real plane. It visits a set of cells, and moves the carrier
 * by a drift d. Every later lap repeats it exactly if each cell c of the set is found again, as it
 * was, at c + d, c + 2d and so on. Along that ray, the first cell that is itself in the set must be
 * left by the lap in c's old colour: from there on, each lap prepares the cell for a later one.
 * The cells before it are touched by no earlier lap, so the plane must hold that colour now.
 * A ray that never meets the set must be clean until it has left the trail and the map behind.
 */
import { boxContains, boxUnion, type Box, type Position } from '@gridfall/grid-core';
import type { Work } from '@gridfall/grid-core/internal';
import { PlainWalker } from '../walker/plain-walker';
import { walkTo, type Ant, type Walker } from '../walker/walker';

/** What every period does, from some burst on, for ever. */
export interface Repeat {
  readonly period: number;
  readonly drift: Position;
  readonly infections: number;
  /** The change in the cells of each colour from 1. */
  readonly census: number[];
}

export interface Proof {
  readonly repeat: Repeat;
  /** A burst from which it is known to hold. */
  readonly since: number;
}

/** A guess of more bursts is not tried as a lap, but left to the proof from a highway's head. */
export const LONGEST_LAP = 2 ** 29;

/** How far the ants have moved, if each is otherwise as it was. Only an ant alone on the plane may have moved at all. */
export function driftSince(
  before: readonly Ant[],
  { ants, isAlone }: Walker,
): Position | undefined {
  const drift: Position = isAlone
    ? [ants[0].row - before[0].row, ants[0].col - before[0].col]
    : [0, 0];
  const isAlike = ({ row, col, heading, state, end }: Ant, at: number): boolean => {
    const then = before[at];
    return (
      row === then.row + drift[0] &&
      col === then.col + drift[1] &&
      heading === then.heading &&
      state === then.state &&
      end === then.end
    );
  };
  return ants.every(isAlike) ? drift : undefined;
}

/** The next `period` bursts, walked on top of `walker`. */
export function* tryLap(walker: Walker, period: number): Work<PlainWalker> {
  const lap = PlainWalker.over(walker);
  yield* walkTo(lap, period);
  return lap;
}

/** Proves that the next `period` bursts repeat for ever, or gives `undefined` if they do not. */
export function* prove(walker: Walker, period: number): Work<Repeat | undefined> {
  const lap = yield* tryLap(walker, period);
  const moved = lap.end ? undefined : driftSince(walker.ants, lap);
  if (!moved) return undefined;
  const drift = moved;
  const trail = boxUnion(walker.box, lap.box);
  const census = new Array<number>(walker.rule.colors).fill(0);
  let work = 0;

  function recurs(row: number, col: number, color: number): boolean {
    for (;;) {
      work++;
      row += drift[0];
      col += drift[1];
      const written = lap.plane.writtenAt(row, col);
      if (written >= 0) return written === color;
      if (walker.plane.colorAt(row, col) !== color) return false;
      if (boxContains(trail, row, col)) continue;
      // Past the trail, only the map can still hold a colour. It may lie far off.
      const laps = lapsUntil(walker.mapBox, row, col, drift);
      if (color && laps !== 1) return false;
      if (laps === Infinity) return true;
      row += (laps - 1) * drift[0];
      col += (laps - 1) * drift[1];
    }
  }

  for (const { top, left, side, cells } of lap.plane.tiles.values()) {
    for (let index = 0; index < cells.length; index++) {
      if (!cells[index]) continue;
      const row = top + Math.floor(index / side);
      const col = left + (index % side);
      const before = walker.plane.colorAt(row, col);
      if (!recurs(row, col, before)) return undefined;
      census[before]--;
      census[cells[index] - 1]++;
      if (work < 2 ** 16) continue;
      work = 0;
      yield;
    }
  }
  return { period, drift, infections: lap.infections, census: census.slice(1) };
}

/** The shortest period of a highway that is proved where the walker stands. It divides the period and the drift. */
export function* shorten(walker: Walker, repeat: Repeat): Work<Repeat> {
  let rest = repeat.period <= LONGEST_LAP ? Math.max(...repeat.drift.map(Math.abs)) : 1;
  for (let prime = 2; rest > 1; prime++) {
    if (rest % prime !== 0) continue;
    while (rest % prime === 0) rest /= prime;
    while ([repeat.period, ...repeat.drift].every((count) => count % prime === 0)) {
      const shorter = yield* prove(walker, repeat.period / prime);
      if (!shorter) break;
      repeat = shorter;
    }
  }
  return repeat;
}

/** The first and last whole numbers n for which n·step lies from `low` to `high`. */
export function multiplesWithin(low: number, high: number, step: number): [number, number] {
  if (step === 0) return low <= 0 && high >= 0 ? [-Infinity, Infinity] : [Infinity, -Infinity];
  return [Math.ceil((step > 0 ? low : high) / step), Math.floor((step > 0 ? high : low) / step)];
}

/** The fewest drifts, from 1, that take a cell into a box. */
function lapsUntil(box: Box, row: number, col: number, drift: Position): number {
  const rows = multiplesWithin(box.top - row, box.top + box.rows - 1 - row, drift[0]);
  const cols = multiplesWithin(box.left - col, box.left + box.cols - 1 - col, drift[1]);
  const first = Math.max(rows[0], cols[0], 1);
  return first <= Math.min(rows[1], cols[1]) ? first : Infinity;
}
