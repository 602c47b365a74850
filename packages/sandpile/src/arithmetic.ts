/**
 * The group's identity, sum and inverse. With no floor under the odometer the solver gives the one
 * recurrent pile equivalent to any sand, even none or negative, so each is a single solve.
 */
import { GridfallError, runJob } from '@gridfall/grid-core';
import type { Cells, Grid, GridInput, Job, SameForm, Shape } from '@gridfall/grid-core';
import { checkShape, openGrid } from '@gridfall/grid-core/internal';
import { requireSink, resolveDomain, type Domain, type DomainOptions } from './domain';
import type { PileOptions } from './options';
import { requireRecurrent } from './recurrence';
import { settle } from './settle';
import { settleSand } from './solver/settle-sand';
import type { Sand } from './solver/symmetry';
import { total } from './totals';
import { asJob, finish, inSlices, within, type Work } from './work';

export interface PileRecord {
  readonly grid: Grid<Uint8Array>;
  /** The sum of its cells. */
  readonly grains: bigint;
}

function* recordOf(shape: Shape, data: Uint8Array): Work<PileRecord> {
  return { grid: { shape, data }, grains: yield* total(data) };
}

function* recurrentWork(sand: Sand, domain: Domain): Work<PileRecord> {
  const { heights } = yield* settleSand(sand, domain, false, -Infinity);
  return yield* recordOf(domain.shape, heights);
}

/** `identity` and its number of grains, as a job that reports its progress and can be dropped. */
export function identityJob(shape: Shape, options?: DomainOptions): Job<PileRecord> {
  checkShape(shape);
  const domain = resolveDomain([shape[0], shape[1]], options);
  requireSink(domain);
  return asJob(recurrentWork(undefined, domain));
}

/** The recurrent pile that changes no recurrent pile it is added to. */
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
  return yield* recordOf(shape, (yield* settle(sum, domain, false)).heights);
}

/** `add` as a job that reports its progress and can be dropped. */
export function addJob(
  first: GridInput,
  second: GridInput,
  options?: PileOptions,
): Job<PileRecord> {
  return asJob(addWork(openGrid(first, options).grid, openGrid(second, options).grid, options));
}

/** Adds two piles cell by cell and stabilizes. The sum has the form of the first. */
export function add<const Input extends GridInput>(
  first: Input,
  second: GridInput,
  options?: PileOptions,
): SameForm<Input> {
  const { grid, restore } = openGrid(first, options);
  return restore(finish(addWork(grid, openGrid(second, options).grid, options)).grid);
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
  return asJob(inverseWork(openGrid(input, options).grid, options));
}

/** The recurrent pile that makes the identity when added to this one, in the form it was given. */
export function inverse<const Input extends GridInput>(
  input: Input,
  options?: PileOptions,
): SameForm<Input> {
  const { grid, restore } = openGrid(input, options);
  return restore(finish(inverseWork(grid, options)).grid);
}
