import { GridfallError, runJob, type Grid, type Job } from '@gridfall/grid-core';
import { checkBackground } from './plane';
import { stabilizeWork, type StabilizeRecord } from './stabilize';
import { asJob } from './work';

export interface SourceOptions {
  /** The height of every cell before the grains are added. 0 unless given. */
  readonly background?: number;
}

/** `sourceRecord` as a job that reports its progress and can be dropped. */
export function sourceJob(grains: number | bigint, options?: SourceOptions): Job<StabilizeRecord> {
  if (!(typeof grains === 'bigint' || Number.isInteger(grains)) || grains < 0) {
    throw new GridfallError('bad-option', 'The grains must be a whole number from 0.');
  }
  const background = options?.background ?? 0;
  checkBackground(background);
  // Any count that a double would round is far past the plane's limit, and is refused there.
  const start: Grid = { shape: [1, 1], data: Float64Array.of(Number(grains) + background) };
  return asJob(stabilizeWork(start, { infinite: true, background }));
}

/** The full record of `source`. Its `origin` is counted from the cell that took the grains. */
export function sourceRecord(grains: number | bigint, options?: SourceOptions): StabilizeRecord {
  return runJob(sourceJob(grains, options));
}

/** The stable pile that `grains` on one cell of the endless plane make. */
export function source(grains: number | bigint, options?: SourceOptions): Grid<Uint8Array> {
  return sourceRecord(grains, options).grid;
}
