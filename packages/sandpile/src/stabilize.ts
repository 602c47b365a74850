import { GridfallError, runJob } from '@gridfall/grid-core';
import type { Grid, GridInput, Job, Position, SameForm } from '@gridfall/grid-core';
import { borrowGrid, openGrid } from '@gridfall/grid-core/internal';
import { resolveDomain } from './domain';
import { isInfinite, type StabilizeOptions } from './options';
import { settlePlane } from './plane';
import { settle } from './settle';
import { settleSmall } from './small';
import { total } from './totals';
import { asJob, finish, type Work } from './work';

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
    const settled = yield* settlePlane(start, options?.background ?? 0);
    return { ...settled, topplings: yield* total(settled.odometer.data), lost: 0n };
  }
  const { shape, data } = start;
  const { heights, odometer } = yield* settle(data, resolveDomain(shape, options), true);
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
  return asJob(stabilizeWork(openGrid(input, options).grid, options));
}

/** The stable pile, with its odometer, the number of topplings and the grains lost. */
export function stabilizeRecord(input: GridInput, options?: StabilizeOptions): StabilizeRecord {
  return runJob(stabilizeJob(input, options));
}

/** Topples until every cell is below 4, and returns the pile in the form it was given. */
export function stabilize<const Input extends GridInput>(
  input: Input,
  options?: StabilizeOptions,
): SameForm<Input> {
  const { grid, restore } = borrowGrid(input, options);
  if (isInfinite(options)) {
    if (
      typeof (input as unknown[])[0] === 'number' ||
      typeof (input as unknown[])[0] === 'bigint'
    ) {
      const reason = 'The plane changes the shape, which a flat list cannot show.';
      throw new GridfallError('bad-shape', `${reason} Pass { shape, data }.`);
    }
    return restore(finish(settlePlane(grid, options?.background ?? 0)).grid);
  }
  const plain = options?.mask === undefined && options?.topology === undefined;
  if (plain && settleSmall(grid)) return restore(grid);
  const { heights } = finish(settle(grid.data, resolveDomain(grid.shape, options), false));
  return restore({ shape: grid.shape, data: heights });
}
