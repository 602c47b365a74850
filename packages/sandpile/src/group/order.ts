import { runJob, type GridInput, type Job } from '@gridfall/grid-core';
import { openGrid } from '@gridfall/grid-core/internal';
import { resolveDomain } from '../domain';
import type { PileOptions } from '../options';
import { requireRecurrent } from '../recurrence';
import { asJob, within } from '../work';
import { sweepWithinLimits } from './limits';
import { paced } from './pace';
import { pileOrder } from './structure';

/** `order` as a job that reports its progress and can be dropped. */
export function* orderJob(input: GridInput, options?: PileOptions): Job<bigint> {
  const { shape, data } = openGrid(input, options).grid;
  // A pile outside the group has no order at any size, so that is said before any limit.
  yield* asJob(within(0, 0, requireRecurrent(data, resolveDomain(shape, options), 'order')));
  const sweep = sweepWithinLimits(shape, options);
  return yield* asJob(paced(pileOrder(sweep, Uint8Array.from<number | bigint>(data, Number))));
}

/** The fewest copies of a recurrent pile that add up to the identity. */
export function order(input: GridInput, options?: PileOptions): bigint {
  return runJob(orderJob(input, options));
}
