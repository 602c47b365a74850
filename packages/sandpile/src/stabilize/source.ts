import { runJob, type Grid, type Job, type StrictOption } from '@gridfall/grid-core';
import { argument, asJob } from '@gridfall/grid-core/internal';
import { readBackground } from '../domain/background';
import { optionsOf, SOURCE_KEYS } from '../option-keys';
import { stabilizeWork, type StabilizeRecord } from './stabilize';

export interface SourceOptions extends StrictOption {
  /** The height of every cell before the grains are added. 0 unless given. */
  readonly background?: number;
}

/** `sourceRecord` as a job that reports its progress and can be dropped. */
export function sourceJob(grains: number | bigint, options?: SourceOptions): Job<StabilizeRecord> {
  options = optionsOf('source', options, SOURCE_KEYS);
  // A count that is too large to be exact is refused as past the plane's limit.
  if (!(Number.isInteger(grains) && grains > 0)) argument('grains', grains).bigint();
  const background = readBackground(options);
  const start: Grid = { shape: [1, 1], data: Float64Array.of(Number(grains) + background) };
  return asJob(stabilizeWork(start, { infinite: true, background }));
}

/** The full record of `source`. Its `origin` is counted from the cell that took the grains. */
export function sourceRecord(grains: number | bigint, options?: SourceOptions): StabilizeRecord {
  return runJob(sourceJob(grains, options));
}

/**
 * The stable pile that `grains` on one cell of the endless plane make.
 *
 * @param grains - A whole number from 0.
 * @throws `never-settles` on too high a background; `limit` past 2^28 cells.
 * @example
 * source(2 ** 16).shape; // [189, 189]
 */
export function source(grains: number | bigint, options?: SourceOptions): Grid<Uint8Array> {
  return sourceRecord(grains, options).grid;
}
