/** From a whole grid to the part that its symmetries leave, and back. */
import { inRows, type Work } from '@gridfall/grid-core/internal';
import type { Domain } from '../domain/domain';
import { fold, gain, indexOf, inRuns, makeAxis, makeLayout } from './layout';
import type { Layout, Problem } from './layout';
import { checkFitsKernel } from './tiles';

/** Sand row by row. Left out, it is none at all. */
export type Sand = Uint8Array | Int32Array | Float64Array | undefined;

/** Whether every cell equals the one at `start + row * down + col * across`. */
function* isSymmetric(
  cells: Sand,
  [rows, cols]: Domain['shape'],
  [start, down, across]: number[],
): Work<boolean> {
  if (!cells) return true;
  let differences = 0;
  yield* inRows(rows, cols, (row, col, end) => {
    for (; col < end && !differences; col++) {
      if (cells[row * cols + col] !== cells[start + row * down + col * across]) differences++;
    }
  });
  return !differences;
}

/** Keeps what is left of the grid by the mirrors that hold for every cell of sand and mask. */
export function* foldProblem(cells: Sand, domain: Domain, floor: number): Work<Problem> {
  const { shape, live, wrapsRows, wrapsCols } = domain;
  const [rows, cols] = shape;
  function* holds(...mirror: number[]): Work<boolean> {
    return (yield* isSymmetric(cells, shape, mirror)) && (yield* isSymmetric(live, shape, mirror));
  }
  const layout = makeLayout(
    makeAxis(rows, wrapsRows, yield* holds((rows - 1) * cols, -cols, 1)),
    makeAxis(cols, wrapsCols, yield* holds(cols - 1, cols, -1)),
    rows === cols && wrapsRows === wrapsCols && (yield* holds(0, 1, cols)),
  );
  checkFitsKernel(layout);
  const sand = new Float64Array(layout.length);
  const sinks = live && new Uint8Array(layout.length);
  yield* inRuns(layout, (index, end, row, col) => {
    for (let from = row * cols + col; index < end; index++, from++) {
      if (sinks && !live[from]) sinks[index] = 1;
      else if (cells) sand[index] = cells[from];
    }
  });
  return { layout, sand, sinks, floor };
}

/** Fills the whole grid from values over the layout. */
export function unfold(
  layout: Layout,
  values: Uint8Array | Float64Array,
  whole: Uint8Array | Float64Array,
): Work<void> {
  const { rows, cols } = layout;
  return inRows(rows.size, cols.size, (row, col, end) => {
    const start = indexOf(layout, fold(rows, row), 0);
    for (; col < end; col++) whole[row * cols.size + col] = values[start + fold(cols, col)];
  });
}

/** The whole grid's heights once the pile has toppled as `odometer` says. */
export function* unfoldHeights(
  { layout, sand, sinks }: Problem,
  odometer: Float64Array,
): Work<Uint8Array> {
  const heights = new Uint8Array(layout.length);
  yield* inRuns(layout, (index, end) => {
    for (; index < end; index++) {
      if (!sinks?.[index]) heights[index] = sand[index] + gain(odometer, index, layout.stride);
    }
  });
  const whole = new Uint8Array(layout.rows.size * layout.cols.size);
  yield* unfold(layout, heights, whole);
  return whole;
}
