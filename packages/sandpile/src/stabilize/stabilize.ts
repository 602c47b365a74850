import { GridfallError, runJob } from '@gridfall/grid-core';
import type { Grid, GridInput, Job, Position, SameForm } from '@gridfall/grid-core';
import { asJob, borrowGrid, openGrid, type Work } from '@gridfall/grid-core/internal';
import { readBackground } from '../domain/background';
import { resolveDomain } from '../domain/domain';
import { isInfinite, type StabilizeOptions } from '../domain/options';
import { optionsOf, STABILIZE_KEYS } from '../option-keys';
import { settlePlane } from './plane';
import { settle } from './settle';
import { settleSmall } from './small';
import { total } from './totals';

export interface StabilizeRecord {
  /** The stable pile. On the plane it is cropped to the cells that differ from the background. */
  readonly grid: Grid<Uint8Array>;
  /**
   * How often each cell toppled. It has the shape of `grid`, unless cells of the plane toppled
   * outside the crop: then it is wider by the same margin on every side.
   */
  readonly odometer: Grid;
  readonly topplings: bigint;
  /** Grains that left over an edge or reached a masked cell, or that started on one. */
  readonly lost: bigint;
  /** Where the first cell of `grid` lies, counted from the input's. Not [0, 0] only on the plane. */
  readonly origin: Position;
}

export function* stabilizeWork(start: Grid, options?: StabilizeOptions): Work<StabilizeRecord> {
  if (isInfinite(options)) {
    const settled = yield* settlePlane(start, readBackground(options));
    return { ...settled, topplings: yield* total(settled.odometer.data), lost: 0n };
  }
  const { shape, data } = start;
  const { heights, odometer } = yield* settle(data, resolveDomain(shape, options), {
    withOdometer: true,
  });
  return {
    grid: { shape, data: heights },
    odometer: { shape, data: odometer },
    topplings: yield* total(odometer),
    lost: (yield* total(data)) - (yield* total(heights)),
    origin: [0, 0],
  };
}

/** `stabilizeRecord` as a job that reports its progress and can be dropped. */
export function stabilizeJob(input: GridInput, options?: StabilizeOptions): Job<StabilizeRecord> {
  options = optionsOf('stabilize', options, STABILIZE_KEYS);
  return asJob(stabilizeWork(openGrid(input, options).grid, options));
}

/**
 * The stable pile, with its odometer, the number of topplings and the grains lost.
 *
 * @param input - Nested arrays, text, `{ shape, data }`, or flat cells with `shape` in the options.
 * @throws As `stabilize` does.
 * @example
 * stabilizeRecord([[4, 5], [2, 3]]).topplings; // 4n
 */
export function stabilizeRecord(input: GridInput, options?: StabilizeOptions): StabilizeRecord {
  return runJob(stabilizeJob(input, options));
}

/**
 * Topples until every cell is below 4, and returns the pile in the form it was given.
 *
 * @param input - Nested arrays, text, `{ shape, data }`, or flat cells with `shape` in the options.
 * @param options - A mask, edges that wrap, or the endless plane.
 * @throws `bad-cell`, `ragged` or `bad-shape` for a grid that cannot be read; `never-settles` where
 * that is proved; `limit`.
 * @example
 * stabilize([[4, 5], [2, 3]]); // [[2, 3], [0, 1]]
 */
export function stabilize<const Input extends GridInput>(
  input: Input,
  options?: StabilizeOptions,
): SameForm<Input> {
  options &&= optionsOf('stabilize', options, STABILIZE_KEYS);
  const { grid, restore } = borrowGrid(input, options);
  if (isInfinite(options)) {
    if (
      typeof (input as unknown[])[0] === 'number' ||
      typeof (input as unknown[])[0] === 'bigint'
    ) {
      const reason = 'The plane changes the shape, which a flat list cannot show.';
      throw new GridfallError('bad-shape', `${reason} Pass { shape, data }.`);
    }
    return restore(runJob(settlePlane(grid, readBackground(options))).grid);
  }
  const plain = options?.mask === undefined && options?.topology === undefined;
  if (plain && settleSmall(grid)) return restore(grid);
  const { heights } = runJob(settle(grid.data, resolveDomain(grid.shape, options)));
  return restore({ shape: grid.shape, data: heights });
}
