import { Random, runJob, type Job, type Shape } from '@gridfall/grid-core';
import { asJob, throttled } from '@gridfall/grid-core/internal';
import type { DomainOptions } from '../domain/domain';
import { DOMAIN_KEYS, optionsOf } from '../option-keys';
import { sweepWithinLimits } from './limits';
import { invariantFactors, product } from './structure';

export interface GroupRecord {
  /** How many recurrent piles there are. */
  readonly order: bigint;
  /** The group is the sum of cyclic groups of these orders. Each is above 1 and divides the next. */
  readonly invariantFactors: bigint[];
}

/** A square's symmetries repeat its large primes up to four times. */
const PROBES = 4;

/** `group` as a job that reports its progress and can be dropped. */
export function* groupJob(shape: Shape, options?: DomainOptions): Job<GroupRecord> {
  options = optionsOf('group', options, DOMAIN_KEYS);
  const sweep = sweepWithinLimits(shape, options);
  const random = new Random();
  const probes = Array.from({ length: PROBES }, () =>
    new Uint8Array(shape[0] * shape[1]).map(() => random.below(4)),
  );
  const factors = yield* asJob(throttled(invariantFactors(sweep, probes)));
  return { order: product(factors), invariantFactors: factors };
}

/**
 * The order and structure of the sandpile group.
 *
 * @param shape - `[rows, cols]`.
 * @param options - A mask, or edges that wrap.
 * @throws `bad-option` for a torus with no sink; `limit` past 256×256 cells.
 * @example
 * group([2, 2]); // { order: 192n, invariantFactors: [8n, 24n] }
 */
export function group(shape: Shape, options?: DomainOptions): GroupRecord {
  return runJob(groupJob(shape, options));
}
