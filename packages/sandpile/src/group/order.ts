import { runJob, type GridInput, type Job } from '@gridfall/grid-core';
import { asJob, openGrid, throttled, within } from '@gridfall/grid-core/internal';
import { resolveDomain } from '../domain/domain';
import type { PileOptions } from '../domain/options';
import { optionsOf, PILE_KEYS } from '../option-keys';
import { sweepWithinLimits } from './limits';
import { requireRecurrent } from './recurrence';
import { pileOrder } from './structure';

/** `order` as a job that reports its progress and can be dropped. */
export function* orderJob(input: GridInput, options?: PileOptions): Job<bigint> {
  options = optionsOf('order', options, PILE_KEYS);
  const { shape, data } = openGrid(input, options).grid;
  // A pile outside the group has no order at any size, so that is said before any limit.
  yield* asJob(within(0, 0, requireRecurrent(data, resolveDomain(shape, options), 'order')));
  const sweep = sweepWithinLimits(shape, options);
  return yield* asJob(throttled(pileOrder(sweep, Uint8Array.from<number | bigint>(data, Number))));
}

/**
 * The fewest copies of a recurrent pile that add up to the identity.
 *
 * @param input - Nested arrays, text, `{ shape, data }`, or flat cells with `shape` in the options.
 * @param options - A mask, or edges that wrap.
 * @throws `not-recurrent`; `limit` past 256×256 cells.
 * @example
 * order([[2]]); // 2n
 */
export function order(input: GridInput, options?: PileOptions): bigint {
  return runJob(orderJob(input, options));
}
