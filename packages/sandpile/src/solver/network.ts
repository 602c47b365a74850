/**
 * A layout as a plain grid of conductors, which multigrid can halve again and again. All cells of a
 * level conduct alike, and each has its own leak to the sink, which is all that a mask changes. No
 * current crosses a mirror. It need only be like the lattice: conjugate gradients make up the rest.
 */
import {
  defineKernel,
  inSlices,
  KERNEL_BASE,
  type Kernel,
  type Work,
} from '@gridfall/grid-core/internal';
import code from '../../kernels/poisson.ts?kernel';
import { TRAITS } from '../domain/lattices';
import {
  axesIn,
  fillGhosts,
  indexOf,
  inRuns,
  makeAxis,
  makeLayout,
  type Layout,
  type Problem,
} from './layout';

type Pass = (from: number, to: number, ...rest: number[]) => number;
export type Exports = Record<
  | 'findLeaks'
  | 'invert'
  | 'start'
  | 'smooth'
  | 'restrict'
  | 'prolong'
  | 'drive'
  | 'dot'
  | 'combine',
  Pass
> & {
  useLevel(...settings: number[]): void;
};

export interface Level {
  readonly exports: Exports;
  readonly layout: Layout;
  readonly conductances: readonly number[];
  readonly potential: Float32Array;
  readonly current: Float32Array;
  /** 1 over all that a cell conducts, or 0 for a sink. */
  readonly inverse: Float32Array;
}

export interface Network {
  readonly kernel: Kernel<Exports>;
  /** From the finest, which is indexed as the problem is, to one cell. */
  readonly levels: readonly Level[];
  /** One more array over the finest level. */
  readonly direction: Float32Array;
}

const lend = /* @__PURE__ */ defineKernel<Exports>(code);
const FLOATS_A_SLICE = 2 ** 20;

export function useLevel({
  exports,
  layout,
  conductances,
  potential,
  current,
  inverse,
}: Level): void {
  exports.useLevel(
    potential.byteOffset,
    current.byteOffset,
    inverse.byteOffset,
    4 * layout.layerStride,
    4 * layout.stride,
    ...conductances,
  );
}

/** Runs a pass of the kernel over all of a level's cells, and adds up what it gives. */
export function* overCells(level: Level, pass: Pass, ...rest: number[]): Work<number> {
  const { layout } = level;
  const first = indexOf(layout, 0, 0) & ~3;
  const end = indexOf(layout, layout.rows.kept - 1, layout.cols.kept, layout.layers.kept - 1);
  let sum = 0;
  useLevel(level);
  yield* inSlices(
    end - first,
    (from, to) => (sum += pass(4 * (first + from), 4 * (first + to), ...rest)),
    FLOATS_A_SLICE,
  );
  return sum;
}

/** Calls `visit` for each cell of the first or the last plane across an axis. */
export function forEachOnFace(
  layout: Layout,
  axis: number,
  isLast: boolean,
  visit: (index: number) => void,
): void {
  const sides = axesIn(layout).map(({ kept }) => kept);
  const steps = [layout.layerStride, layout.stride, 1];
  const start = indexOf(layout, 0, 0) + (isLast ? (sides[axis] - 1) * steps[axis] : 0);
  const [outer, inner] = [0, 1, 2].filter((other) => other !== axis);
  for (let line = 0; line < sides[outer]; line++) {
    for (let place = 0; place < sides[inner]; place++)
      visit(start + line * steps[outer] + place * steps[inner]);
  }
}

/** Each level's layout, in which only a true wrap copies cells. */
function layoutsOf(finest: Layout): Layout[] {
  const layouts: Layout[] = [];
  for (
    let merged = 1;
    layouts.length === 0 || axesIn(layouts[layouts.length - 1]).some(({ size }) => size > 1);
    merged *= 2
  ) {
    const axes = axesIn(finest).map(({ size, kept, wraps }) =>
      makeAxis(Math.ceil(kept / merged), wraps && kept === size && kept > merged, false),
    );
    layouts.push(makeLayout(finest.lattice, axes));
  }
  return layouts;
}

/** A merged edge is twice as long, and as wide as the cells that were merged across it. */
function coarserConductances({ layout, conductances }: Level, coarse: Layout): number[] {
  const ratios = axesIn(layout).map(({ size }, axis) => size / axesIn(coarse)[axis].size);
  return conductances.map(
    (conductance, axis) => (conductance * ratios[0] * ratios[1] * ratios[2]) / ratios[axis] / 2,
  );
}

/** Marks the live cells, as `invert` wants them. */
function markLive({ layout, potential, inverse }: Level): void {
  potential.set(inverse);
  fillGhosts(layout, potential);
}

function* setUpFinest(level: Level, { layout, sinks }: Problem): Work<void> {
  const { conductances, current, inverse } = level;
  yield* inRuns(layout, (index, end) => {
    inverse.fill(1, index, end);
    for (; sinks && index < end; index++) inverse[index] = 1 - sinks[index];
  });
  markLive(level);
  current.fill(2 * (conductances[0] + conductances[1] + conductances[2]));
  axesIn(layout).forEach(({ size, kept, wraps }, axis) => {
    if (axesIn(level.layout)[axis].wraps) return;
    const close = (index: number): number => (current[index] -= conductances[axis]);
    if (wraps) forEachOnFace(layout, axis, false, close);
    if (wraps || kept < size) forEachOnFace(layout, axis, true, close);
  });
  yield* overCells(level, level.exports.findLeaks);
}

/** Merges cells two by two along each axis. A sink then lies half a cell further off. */
function* mergeLeaks(fine: Level, coarse: Level): Work<void> {
  const { current, inverse } = coarse;
  yield* inRuns(fine.layout, (index, end, row, col, layer) => {
    const start = indexOf(coarse.layout, row >> 1, 0, layer >> 1);
    for (; index < end; index++, col++) {
      if (fine.inverse[index] === 0) continue;
      inverse[start + (col >> 1)] = 1;
      if (fine.current[index] > 1e-5 * fine.conductances[2])
        current[start + (col >> 1)] += fine.current[index];
    }
  });
  const half =
    4 * Math.max(...coarse.conductances.filter((_, axis) => axesIn(fine.layout)[axis].size > 1));
  yield* inRuns(coarse.layout, (index, end) => {
    for (; index < end; index++)
      if (current[index] > 0) current[index] *= half / (half + current[index]);
  });
  markLive(coarse);
}

/** Gives nothing for a problem too large for a kernel's memory. */
export function* networkOf(problem: Problem): Work<Network | undefined> {
  const layouts = layoutsOf(problem.layout);
  // A pass reads a vector or two past its last cell.
  const bytesOf = ({ length }: Layout): number => (4 * length + 63) & ~15;
  const end = layouts.reduce(
    (sum, layout) => sum + 3 * bytesOf(layout),
    KERNEL_BASE + bytesOf(layouts[0]),
  );
  const kernel = layouts[0].length < 2 ** 28 && end < 2 ** 32 ? lend() : undefined;
  if (!kernel) return undefined;
  const buffer = kernel.reserve(end);
  let at = KERNEL_BASE;
  function* floats(layout: Layout): Work<Float32Array> {
    const array = new Float32Array(
      buffer,
      (at += bytesOf(layout)) - bytesOf(layout),
      bytesOf(layout) / 4,
    );
    yield* inSlices(array.length, (from, to) => array.fill(0, from, to), 4 * FLOATS_A_SLICE);
    return array;
  }
  const levels: Level[] = [];
  for (const layout of layouts) {
    const finer = levels.at(-1);
    const conductances = finer
      ? coarserConductances(finer, layout)
      : TRAITS[layout.lattice].conductances;
    const level = {
      exports: kernel.exports,
      layout,
      conductances,
      potential: yield* floats(layout),
      current: yield* floats(layout),
      inverse: yield* floats(layout),
    };
    yield* finer ? mergeLeaks(finer, level) : setUpFinest(level, problem);
    yield* overCells(level, kernel.exports.invert);
    levels.push(level);
  }
  return { kernel, levels, direction: yield* floats(layouts[0]) };
}
