/**
 * The group's identity, sum and inverse. With no floor under the odometer the solver gives the one
 * recurrent pile equivalent to any sand, even none or negative, so each is a single solve.
 */
import { GridfallError, runJob } from '@gridfall/grid-core';
import type { Cells, Grid, GridInput, Job, SameForm, Shape } from '@gridfall/grid-core';
import { asJob, checkShape, inSlices, openGrid, within } from '@gridfall/grid-core/internal';
import type { Work } from '@gridfall/grid-core/internal';
import { requireSink, resolveDomain, type Domain, type DomainOptions } from '../domain/domain';
import type { PileOptions } from '../domain/options';
import { DOMAIN_KEYS, optionsOf, PILE_KEYS } from '../option-keys';
import { solve } from '../solver/solve';
import type { Sand } from '../solver/symmetry';
import { settle } from '../stabilize/settle';
import { total } from '../stabilize/totals';
import { requireRecurrent } from './recurrence';

export interface PileRecord {
  readonly grid: Grid<Uint8Array>;
  /** The sum of its cells. */
  readonly grains: bigint;
}

function* recordOf(shape: Shape, data: Uint8Array): Work<PileRecord> {
  return { grid: { shape, data }, grains: yield* total(data) };
}

function* recurrentWork(sand: Sand, domain: Domain): Work<PileRecord> {
  const { heights } = yield* solve(sand, domain, { target: 'recurrent' });
  return yield* recordOf(domain.shape, heights);
}

/** `identity` and its number of grains, as a job that reports its progress and can be dropped. */
export function identityJob(shape: Shape, options?: DomainOptions): Job<PileRecord> {
  options = optionsOf('identity', options, DOMAIN_KEYS);
  checkShape(shape);
  const domain = resolveDomain([shape[0], shape[1]], options);
  requireSink(domain);
  return asJob(recurrentWork(undefined, domain));
}

/**
 * The recurrent pile that changes no recurrent pile it is added to.
 *
 * @param shape - `[rows, cols]`.
 * @param options - A mask, or edges that wrap.
 * @throws `bad-shape`; `bad-option` for a torus with no sink; `limit` past 2^28 cells.
 * @example
 * toRows(identity([3, 3])); // [[2, 1, 2], [1, 0, 1], [2, 1, 2]]
 */
export function identity(shape: Shape, options?: DomainOptions): Grid<Uint8Array> {
  return runJob(identityJob(shape, options)).grid;
}

function* addWork(first: Grid, second: Grid, options?: DomainOptions): Work<PileRecord> {
  const { shape, data } = first;
  if (shape[0] !== second.shape[0] || shape[1] !== second.shape[1]) {
    const shapes = `${shape.join('x')} and ${second.shape.join('x')}`;
    throw new GridfallError('bad-shape', `The piles are ${shapes}. Give two of the same shape.`);
  }
  const domain = resolveDomain(shape, options);
  const wide = (yield* total(data)) + (yield* total(second.data)) > Number.MAX_SAFE_INTEGER;
  const sum: Cells = wide ? new Array<bigint>(data.length) : new Float64Array(data.length);
  yield* inSlices(sum.length, (index, end) => {
    for (; index < end; index++) {
      sum[index] = wide
        ? BigInt(data[index]) + BigInt(second.data[index])
        : Number(data[index]) + Number(second.data[index]);
    }
  });
  return yield* recordOf(shape, (yield* settle(sum, domain)).heights);
}

/** `add` as a job that reports its progress and can be dropped. */
export function addJob(
  first: GridInput,
  second: GridInput,
  options?: PileOptions,
): Job<PileRecord> {
  options = optionsOf('add', options, PILE_KEYS);
  return asJob(addWork(openGrid(first, options).grid, openGrid(second, options).grid, options));
}

/**
 * Adds two piles cell by cell and stabilizes. The sum has the form of the first.
 *
 * @param first - A pile in any form.
 * @param second - A pile of the same shape.
 * @param options - A mask, or edges that wrap.
 * @throws `bad-cell`, `ragged` or `bad-shape` for a grid that cannot be read, or for two shapes;
 * `never-settles`.
 * @example
 * add([[3, 3]], [[1, 0]]); // [[1, 0]]
 */
export function add<const Input extends GridInput>(
  first: Input,
  second: GridInput,
  options?: PileOptions,
): SameForm<Input> {
  options = optionsOf('add', options, PILE_KEYS);
  const { grid, restore } = openGrid(first, options);
  return restore(runJob(addWork(grid, openGrid(second, options).grid, options)).grid);
}

function* inverseWork({ shape, data }: Grid, options?: DomainOptions): Work<PileRecord> {
  const domain = resolveDomain(shape, options);
  yield* within(0, 0.1, requireRecurrent(data, domain, 'inverse'));
  const negated = new Int32Array(data.length);
  yield* inSlices(data.length, (index, end) => {
    for (; index < end; index++) negated[index] = -Number(data[index]);
  });
  return yield* within(0.1, 1, recurrentWork(negated, domain));
}

/** `inverse` as a job that reports its progress and can be dropped. */
export function inverseJob(input: GridInput, options?: PileOptions): Job<PileRecord> {
  options = optionsOf('inverse', options, PILE_KEYS);
  return asJob(inverseWork(openGrid(input, options).grid, options));
}

/**
 * The recurrent pile that makes the identity when added to this one, in the form it was given.
 *
 * @param input - Nested arrays, text, `{ shape, data }`, or flat cells with `shape` in the options.
 * @param options - A mask, or edges that wrap.
 * @throws `not-recurrent` for a pile outside the sandpile group.
 * @example
 * inverse([[3]]); // [[1]]
 */
export function inverse<const Input extends GridInput>(
  input: Input,
  options?: PileOptions,
): SameForm<Input> {
  options = optionsOf('inverse', options, PILE_KEYS);
  const { grid, restore } = openGrid(input, options);
  return restore(runJob(inverseWork(grid, options)).grid);
}
