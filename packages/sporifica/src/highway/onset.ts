/**
 * A proof says that the reads repeat from some burst on. To find the first such burst, a replay of the
 * walk is held against a copy of the walker that is whole periods ahead of it.
 */
import type { Box, Position } from '@gridfall/grid-core';
import type { Work } from '@gridfall/grid-core/internal';
import { startWalker, type Start } from '../start';
import { dropTrail } from '../walker/drop-trail';
import { boxOfSides } from '../walker/sides';
import { sliceOf, walkTo, type Walker } from '../walker/walker';
import type { History } from './history';
import type { Proof, Repeat } from './proof';

export interface Onset {
  readonly onset: number;
  readonly position: Position;
  readonly bounds: Box;
}

/** The copy that walks ahead may take this many times the memory. */
const ROOM = 3;

/** The bursts from a walker on to the next that is whole periods from `burst`. */
function untilPhase(walker: Walker, burst: number, period: number): number {
  return (((burst - walker.bursts) % period) + period) % period;
}

/** Where the highway would have the first ant at a burst, from a walker that is whole periods after it. */
function extrapolate(
  { bursts, ants: [{ row, col }] }: Walker,
  burst: number,
  { period, drift }: Repeat,
): Position {
  const laps = (bursts - burst) / period;
  return [row - laps * drift[0], col - laps * drift[1]];
}

/** A burst that is certainly not after the onset: the last sample that is not where the highway would have it. */
function* boundOnset(ahead: Walker, { repeat, since }: Proof, { samples }: History): Work<number> {
  const { period } = repeat;
  const early = samples
    .filter(([burst]) => burst < since)
    .sort(([a], [b]) => untilPhase(ahead, a, period) - untilPhase(ahead, b, period));
  let bound = 0;
  for (const [burst, row, col, infections] of early) {
    yield* walkTo(ahead, ahead.bursts + untilPhase(ahead, burst, period));
    const isOnTrack =
      String(extrapolate(ahead, burst, repeat)) === String([row, col]) &&
      infections === ahead.infections - ((ahead.bursts - burst) / period) * repeat.infections;
    if (!isOnTrack) bound = Math.max(bound, burst);
  }
  return bound;
}

/** With `isPlaced`, it also walks a period from the onset, for the position and the bounds. `walker` is left as it is. */
export function* findOnset(
  start: Start,
  walker: Walker,
  proof: Proof,
  history: History,
  isPlaced: boolean,
): Work<Onset | Pick<Onset, 'onset'>> {
  const { repeat, since } = proof;
  const { period, drift } = repeat;
  const made: Walker[] = [];
  const own = (copy: Walker): Walker => {
    if (walker.plane.onGrowth) dropTrail(copy);
    made.push(copy);
    return copy;
  };
  try {
    const ahead = own(yield* walker.fork(ROOM));
    const bound = yield* boundOnset(ahead, proof, history);
    yield* walkTo(ahead, ahead.bursts + untilPhase(ahead, bound, period));
    const lap = isPlaced ? own(yield* ahead.fork()) : undefined;
    let onset = bound;
    if (bound < since) {
      const replay = own(history.takeCopy(bound) ?? (yield* startWalker(start, walker)));
      yield* walkTo(replay, bound);
      // Two planes are compared by blocks only if their blocks line up.
      if (drift.some((cells) => (cells * ((ahead.bursts - bound) / period)) % 2))
        yield* walkTo(ahead, ahead.bursts + period);
      while (replay.bursts < since) {
        const before = replay.bursts;
        const differed = replay.compare(ahead, Math.ceil(sliceOf(replay, since) / 2));
        if (differed) onset = before + differed;
        yield;
      }
    }
    if (!lap) return { onset };
    yield* walkTo(lap, lap.bursts + onset - bound);
    const [position, { row, col }] = [extrapolate(lap, onset, repeat), { ...lap.ants[0] }];
    lap.watch();
    if (!lap.world.board) yield* walkTo(lap, lap.bursts + period);
    const box = boxOfSides(lap.reached);
    return {
      onset,
      position,
      bounds: { ...box, top: box.top + position[0] - row, left: box.left + position[1] - col },
    };
  } finally {
    for (const copy of made) copy.release();
  }
}
