import { boxContains, boxOf, boxUnion, runJob, type Job, type Position } from '@gridfall/grid-core';
import { COL_STEPS, inSlices, option, ROW_STEPS, type Work } from '@gridfall/grid-core/internal';
import type { Region } from '../carrier/region';
import { HIGHWAY_KEYS, walkOptionsOf } from '../option-keys';
import { readWalk, type CarrierOptions, type MapInput } from '../options';
import { openStart, startWalker, type Start } from '../start';
import { inBursts } from '../walker/progress';
import type { Walker } from '../walker/walker';
import { findOnset, readLap, shortestPeriod, type Reads } from './onset';
import type { Repeat } from './proof';
import { Search } from './search';

export interface HighwayOptions extends CarrierOptions {
  /** The most bursts to search: 2·10^8 by default. */
  readonly bursts?: number | bigint;
}

/** A pattern that is proved to repeat for ever. */
export interface Highway {
  readonly found: true;
  /** A cycle comes back to the same cells in the same colours, so its drift is [0, 0]. */
  readonly kind: 'highway' | 'cycle';
  /** The bursts that were walked before the proof. */
  readonly bursts: number;
  /** The bursts before the states and colours that the carrier reads start to repeat. */
  readonly onset: number;
  readonly period: number;
  /** The rows and columns that a period moves the carrier. */
  readonly drift: Position;
  /** The infections in a period. */
  readonly infections: number;
  /** What a period leaves behind: the change in the cells of colour 1, 2, and so on. */
  readonly census: number[];
  /** The carrier's cell at the onset, from the start cell. */
  readonly position: Position;
  /** The cells of the first period. Each later one lies a drift farther on. */
  readonly bounds: Region<number>;
}

export type HighwayRecord = Highway | { readonly found: false; readonly bursts: number };

/** Retraces the first period from its reads. `walker` stands at the start of `reads`. */
function* placeHighway(
  walker: Walker,
  { period, drift }: Pick<Repeat, 'period' | 'drift'>,
  reads: Reads,
  onset: number,
): Work<Pick<Highway, 'position' | 'bounds'>> {
  const laps = Math.ceil((walker.bursts - onset) / period);
  const lead = onset - (walker.bursts - laps * period);
  let [row, col] = [walker.row - laps * drift[0], walker.col - laps * drift[1]];
  let { heading } = walker;
  let position: Position = [row, col];
  let bounds = boxOf([1, 1], position);
  yield* inSlices(lead + period, (from, to) => {
    for (let index = from; index < to; index++) {
      if (index === lead) {
        position = [row, col];
        bounds = boxOf([1, 1], position);
      }
      heading = (heading + (walker.rule.moves[reads[index % period]] >> 8)) & 3;
      row += ROW_STEPS[heading];
      col += COL_STEPS[heading];
      if (!boxContains(bounds, row, col)) bounds = boxUnion(bounds, boxOf([1, 1], [row, col]));
    }
  });
  return { position, bounds };
}

/** Searches with a walker that began at `start`. */
export function* searchHighway(start: Start, walker: Walker, bursts: number): Work<HighwayRecord> {
  const repeat = yield* new Search(walker).walkTo(bursts, Infinity);
  if (!repeat) return { found: false, bursts };
  const kind = repeat.drift.some(Boolean) ? 'highway' : 'cycle';
  const reads = yield* readLap(walker, repeat.period);
  const onset = yield* findOnset(start, walker, repeat, reads);
  // What was proved may be several periods of a highway. A cycle is found at its first return.
  const period = kind === 'cycle' ? repeat.period : yield* shortestPeriod(reads);
  const share = (total: number): number => total / (repeat.period / period);
  const drift: Position = [share(repeat.drift[0]), share(repeat.drift[1])];
  return {
    found: true,
    kind,
    bursts: walker.bursts,
    onset,
    period,
    drift,
    infections: share(repeat.infections),
    census: repeat.census.map(share),
    ...(yield* placeHighway(walker, { period, drift }, reads, onset)),
  };
}

/**
 * Looks for a highway or a closed cycle. It is `found` only if it must repeat for ever.
 *
 * @param map - A map's text, a grid of colours, what `readGrid` or `readRle` gave, or `null` for a
 * clean plane.
 * @throws `bad-cell` for a cell that the rule lacks; `bad-rule`; `limit` past the caps on bursts
 * and memory.
 * @example
 * findHighway(null, { rule: 'RL' }); // { found: true, onset: 9977, period: 104, … }
 */
export function findHighway(
  map: MapInput | readonly string[],
  options?: HighwayOptions,
): HighwayRecord {
  return runJob(findHighwayJob(map, options));
}

export function* findHighwayJob(
  map: MapInput | readonly string[],
  options: HighwayOptions = {},
): Job<HighwayRecord> {
  options = walkOptionsOf('findHighway', options, HIGHWAY_KEYS);
  const start = openStart(map, options);
  const bursts = readWalk(option(options, 'bursts').or(2e8));
  const walker = yield* inBursts(startWalker(start), () => 0, bursts);
  try {
    return yield* inBursts(searchHighway(start, walker, bursts), () => walker.bursts, bursts);
  } finally {
    walker.release();
  }
}
