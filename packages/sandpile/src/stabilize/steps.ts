/** The parallel path: at each step every unstable cell topples once. */
import { boxContains, boxOf, runJob } from '@gridfall/grid-core';
import type { Box, Cells, Grid, GridInput, Position, Stepper } from '@gridfall/grid-core';
import { openGrid } from '@gridfall/grid-core/internal';
import { exploded, neverSettles, readBackground } from '../domain/background';
import { isLive, neighbor, resolveDomain, SINK, type Domain } from '../domain/domain';
import { isInfinite, type StabilizeOptions } from '../domain/options';
import { optionsOf, STABILIZE_KEYS } from '../option-keys';
import { cut } from './plane';
import { EVERY_CELL_TOPPLED } from './sinkless';

export interface StabilizeState {
  /** 0 for the start. */
  readonly step: number;
  readonly grid: Grid;
  /** How often each cell of `grid` has toppled so far. */
  readonly odometer: Grid<Float64Array>;
  /** Topplings so far. */
  readonly topplings: bigint;
  /** Grains lost so far. Those that start on a masked cell are lost before step 0. */
  readonly lost: bigint;
  /** Where the first cell of `grid` lies, counted from the input's. It moves only on the plane. */
  readonly origin: Position;
  /** The height of the cells outside `grid`. It is there only on the plane. */
  readonly background?: number;
}

/** The cells after one step, the number that toppled, and the grains lost. Raises `counts`. */
function toppleOnce(cells: Cells, domain: Domain, counts: Float64Array): [Cells, number, number] {
  const next = cells.slice();
  const give = Array.isArray(next)
    ? (index: number, grains: number) => (next[index] += BigInt(grains))
    : (index: number, grains: number) => (next[index] += grains);
  const unstable: number[] = [];
  for (let index = 0; index < cells.length; index++) if (cells[index] > 3) unstable.push(index);
  // Every cell loses before any gains, so none ever passes what its kind of array can hold.
  for (const index of unstable) give(index, -4);
  let lost = 0;
  for (const index of unstable) {
    counts[index]++;
    for (let edge = 0; edge < 4; edge++) {
      const target = neighbor(domain, index, edge);
      if (target === SINK) lost++;
      else give(target, 1);
    }
  }
  return [next, unstable.length, lost];
}

function* finiteSteps({ shape, data }: Grid, domain: Domain): Stepper<StabilizeState> {
  let lost = 0n;
  for (let index = 0; domain.live && index < data.length; index++) {
    if (isLive(domain, index)) continue;
    lost += BigInt(data[index]);
    data[index] = Array.isArray(data) ? 0n : 0;
  }
  const counts = new Float64Array(data.length);
  for (let step = 0, topplings = 0n; ; step++) {
    const odometer = { shape, data: counts.slice() };
    const [next, toppling, spilled] = toppleOnce(data, domain, counts);
    yield { step, grid: { shape, data }, odometer, topplings, lost, origin: [0, 0] };
    if (toppling === 0) return;
    if (!domain.hasSink && !counts.includes(0)) throw neverSettles(EVERY_CELL_TOPPLED);
    data = next;
    topplings += BigInt(toppling);
    lost += BigInt(spilled);
  }
}

/** The grid's own box, and a line more on each side where a cell is about to topple. */
function boxToHold({ shape: [rows, cols], data }: Grid): Box {
  const spills = (start: number, step: number, count: number): number => {
    for (let at = 0; at < count; at++) if (data[start + at * step] > 3) return 1;
    return 0;
  };
  const [above, below] = [spills(0, 1, cols), spills((rows - 1) * cols, 1, cols)];
  const [before, after] = [spills(0, cols, rows), spills(cols - 1, cols, rows)];
  return boxOf([above + rows + below, before + cols + after], [0 - above, 0 - before]);
}

/** Whether a cell outside `box` is unstable. */
function escapes({ shape: [, cols], data }: Grid, [top, left]: Position, box: Box): boolean {
  return data.some(
    (height, at) =>
      height > 3 && !boxContains(box, top + Math.floor(at / cols), left + (at % cols)),
  );
}

function* planeSteps(start: Grid, background: number): Stepper<StabilizeState> {
  let grid = start;
  let odometer = { shape: grid.shape, data: new Float64Array(grid.data.length) };
  let origin: Position = [0, 0];
  for (let step = 0, topplings = 0n; ; step++) {
    const box = boxToHold(grid);
    const { shape, data } = runJob(cut(grid, box, background));
    const counts = runJob(cut(odometer, box, 0));
    const [next, toppling] = toppleOnce(data, resolveDomain(shape), counts.data);
    const doomed = background === 3 && escapes(grid, origin, boxOf(start.shape));
    yield { step, grid, odometer, topplings, lost: 0n, origin, background };
    if (toppling === 0) return;
    if (doomed) throw exploded();
    grid = { shape, data: next };
    odometer = counts;
    origin = [origin[0] + box.top, origin[1] + box.left];
    topplings += BigInt(toppling);
  }
}

/**
 * The start, then the pile after each parallel step, until it is stable. On the plane the grid
 * grows as sand leaves it. A pile that never settles throws as soon as that is certain.
 *
 * @param input - Nested arrays, text, `{ shape, data }`, or flat cells with `shape` in the options.
 * @throws As `stabilize` does.
 * @example
 * for (const { step, grid } of stabilizeSteps([[9, 0]])) console.log(step, grid.data);
 */
export function stabilizeSteps(
  input: GridInput,
  options?: StabilizeOptions,
): Stepper<StabilizeState> {
  options = optionsOf('stabilizeSteps', options, STABILIZE_KEYS);
  const { grid } = openGrid(input, options);
  if (!isInfinite(options)) return finiteSteps(grid, resolveDomain(grid.shape, options));
  const background = readBackground(options);
  return planeSteps(grid, background);
}
