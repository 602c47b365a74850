/** Lays a start, a result and an odometer over one window of cells, for `checkClaim` to check. */
import { GridfallError, isGridfallError, runJob } from '@gridfall/grid-core';
import type { Grid, GridInput, Job } from '@gridfall/grid-core';
import { openGrid, openOdometer } from '@gridfall/grid-core/internal';
import { readBackground } from '../domain/background';
import { resolveDomain } from '../domain/domain';
import { isInfinite, type StabilizeOptions } from '../domain/options';
import { optionsOf, STABILIZE_KEYS } from '../option-keys';
import { CELLS_A_YIELD, checkClaim, impliedStart } from './check-claim';
import type { Claim, Lookup, VerifyRecord } from './check-claim';

type Grids = readonly [start: Grid, result: Grid, odometer: Grid];

/** Reads a grid whose first cell lies at `top` and `left` of the window. */
function lookup({ shape: [rows, cols], data }: Grid, top = 0, left = 0, outside = 0): Lookup {
  return (row, col) =>
    row >= top && row < top + rows && col >= left && col < left + cols
      ? data[(row - top) * cols + col - left]
      : outside;
}

function edges(rows: number, cols: number, wrapRows: boolean, wrapCols: boolean): Claim['around'] {
  return (row, col, visit) => {
    if (row > 0 || wrapRows) visit(row > 0 ? row - 1 : rows - 1, col);
    if (row < rows - 1 || wrapRows) visit(row < rows - 1 ? row + 1 : 0, col);
    if (col > 0 || wrapCols) visit(row, col > 0 ? col - 1 : cols - 1);
    if (col < cols - 1 || wrapCols) visit(row, col < cols - 1 ? col + 1 : 0);
  };
}

function wrongShape(name: string, { shape }: Grid, other: string, like: Grid): VerifyRecord {
  const reason = `The ${name} is ${shape.join('x')}, but the ${other} is ${like.shape.join('x')}.`;
  return { valid: false, reason };
}

function* verifyFinite(
  [start, result, odometer]: Grids,
  options?: StabilizeOptions,
): Job<VerifyRecord> {
  const { shape, live, wrapsRows, wrapsCols } = resolveDomain(start.shape, options);
  const [rows, cols] = shape;
  const fits = (grid: Grid): boolean => grid.shape[0] === rows && grid.shape[1] === cols;
  if (!fits(result)) return wrongShape('result', result, 'start', start);
  if (!fits(odometer)) return wrongShape('odometer', odometer, 'start', start);
  return yield* checkClaim({
    rows,
    cols,
    start: lookup(start),
    result: lookup(result),
    odometer: lookup(odometer),
    isLive: (row, col) => !live || live[row * cols + col] > 0,
    around: edges(rows, cols, wrapsRows, wrapsCols),
    name: (row, col) => `Row ${row}, column ${col}`,
  });
}

/** The first cell that differs from the background, and how many do. */
function* firstDifference(
  [rows, cols]: Grid['shape'],
  cellAt: Lookup,
  background: number,
): Job<{ row: number; col: number; count: number }> {
  let first = 0;
  let count = 0;
  for (let index = 0; index < rows * cols; index++) {
    const differs = Number(cellAt(Math.floor(index / cols), index % cols)) !== background;
    if (differs && count++ === 0) first = index;
    if (index % CELLS_A_YIELD === 0) yield { done: 0 };
  }
  return { row: Math.floor(first / cols), col: first % cols, count };
}

/** Files carry no origin, so the start is laid where the result and the odometer say it was. */
function* verifyPlane([start, result, odometer]: Grids, background: number): Job<VerifyRecord> {
  const [rows, cols] = [odometer.shape[0] + 2, odometer.shape[1] + 2];
  const margin = (rows - result.shape[0]) / 2;
  if (margin < 1 || !Number.isInteger(margin) || cols !== result.shape[1] + 2 * margin) {
    return wrongShape('odometer', odometer, 'result', result);
  }
  const window: Omit<Claim, 'start'> = {
    rows,
    cols,
    result: lookup(result, margin, margin, background),
    odometer: lookup(odometer, 1, 1),
    isLive: () => true,
    around: edges(rows, cols, false, false),
    name: (row, col) => `Row ${row - margin}, column ${col - margin} of the result`,
  };
  const given = yield* firstDifference(start.shape, lookup(start), background);
  const implied = yield* firstDifference(
    [rows, cols],
    (...at) => impliedStart(window, ...at),
    background,
  );
  if (given.count !== implied.count) {
    const reason =
      `This result and odometer come from a start with ${implied.count} cells that differ ` +
      `from the background, but the start given has ${given.count}.`;
    return { valid: false, reason };
  }
  const placed = lookup(start, implied.row - given.row, implied.col - given.col, background);
  return yield* checkClaim({ ...window, start: placed });
}

function openNamed(name: string, input: GridInput, options?: StabilizeOptions): Grid {
  try {
    return (name === 'odometer' ? openOdometer : openGrid)(input, options).grid;
  } catch (error) {
    if (!isGridfallError(error)) throw error;
    throw new GridfallError(error.code, `In the ${name}: ${error.message}`);
  }
}

/** `verify` as a job that reports its progress and can be dropped. */
export function verifyJob(
  start: GridInput,
  result: GridInput,
  odometer: GridInput,
  options?: StabilizeOptions,
): Job<VerifyRecord> {
  options = optionsOf('verify', options, STABILIZE_KEYS);
  const infinite = isInfinite(options);
  const grids: Grids = [
    openNamed('start', start, options),
    openNamed('result', result, infinite ? undefined : options),
    openNamed('odometer', odometer, infinite ? undefined : options),
  ];
  if (!infinite) return verifyFinite(grids, options);
  const background = readBackground(options);
  return verifyPlane(grids, background);
}

/**
 * Whether `result` and `odometer` are exactly what stabilizing `start` gives, and if not, why.
 *
 * @param odometer - How often each cell is claimed to have toppled.
 * @param options - Those that the pile was stabilized with.
 * @throws `bad-cell`, `ragged` or `bad-shape` for a grid that cannot be read. A wrong claim does
 * not throw.
 * @example
 * verify([[4, 5]], [[1, 2]], [[1, 1]]); // { valid: true }
 */
export function verify(
  start: GridInput,
  result: GridInput,
  odometer: GridInput,
  options?: StabilizeOptions,
): VerifyRecord {
  return runJob(verifyJob(start, result, odometer, options));
}
