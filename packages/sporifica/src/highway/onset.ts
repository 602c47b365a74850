/**
 * A proof says that the reads repeat from some burst on. To find the first such burst, one period's
 * reads are extended backwards, and held against a replay of the walk.
 */
import { inSlices, SLICE, type Work } from '@gridfall/grid-core/internal';
import { startWalker, type Start } from '../start';
import { PlainWalker } from '../walker/plain-walker';
import { walkTo, type Walker } from '../walker/walker';
import type { Repeat } from './proof';

export type Reads = Uint8Array | Uint16Array;

/** What the next `period` bursts read. */
export function* readLap(walker: Walker, period: number): Work<Reads> {
  const reads = walker.rule.moves.length > 256 ? new Uint16Array(period) : new Uint8Array(period);
  const lap = PlainWalker.over(walker);
  yield* inSlices(period, (from, to) => {
    for (let index = from; index < to; index++) reads[index] = lap.step();
  });
  return reads;
}

/** The shortest period of reads that go round and round. It divides their number. */
export function* shortestPeriod(reads: Reads): Work<number> {
  let period = reads.length;
  for (let rest = period, prime = 2; rest > 1; prime = prime * prime > rest ? rest : prime + 1) {
    for (; rest % prime === 0; rest /= prime) {
      const shorter = period / prime;
      let index = shorter;
      for (; index < period && reads[index] === reads[index - shorter]; index++) {
        if (index % SLICE === 0) yield;
      }
      if (index === period) period = shorter;
    }
  }
  return period;
}

/**
 * A burst that is certainly not after the onset, found at full speed: the last of some samples,
 * whole periods before `end`, at which the carrier is not where the highway would have it.
 */
function* boundOnset(start: Start, end: Walker, repeat: Repeat): Work<number> {
  if (end.bursts < 2 ** 16) return 0;
  const replay = yield* startWalker(start);
  const stride = Math.ceil(end.bursts / repeat.period / 1024);
  let bound = 0;
  for (let laps = Math.floor(end.bursts / repeat.period); laps > 0; laps -= stride) {
    yield* walkTo(replay, end.bursts - laps * repeat.period);
    const isOnTrack =
      replay.row === end.row - laps * repeat.drift[0] &&
      replay.col === end.col - laps * repeat.drift[1] &&
      replay.infections === end.infections - laps * repeat.infections;
    if (!isOnTrack) bound = replay.bursts;
  }
  replay.release();
  return bound;
}

/** The bursts before the reads start to repeat. `reads` are those that come next for `end`. */
export function* findOnset(start: Start, end: Walker, repeat: Repeat, reads: Reads): Work<number> {
  const bound = yield* boundOnset(start, end, repeat);
  const replay = yield* startWalker(start);
  yield* walkTo(replay, bound);
  const rest = PlainWalker.over(replay);
  let phase = (reads.length - ((end.bursts - bound) % reads.length)) % reads.length;
  let onset = bound;
  yield* inSlices(end.bursts - bound, (from, to) => {
    for (let index = from; index < to; index++) {
      if (rest.step() !== reads[phase]) onset = bound + index + 1;
      if (++phase === reads.length) phase = 0;
    }
  });
  replay.release();
  return onset;
}
