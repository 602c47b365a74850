/** From a whole grid to the part that its symmetries leave, and back. */
import type { Domain } from '../domain';
import { inRows, type Work } from '../work';
import { fold, gain, indexOf, inRuns, makeAxis, makeLattice } from './lattice';
import type { Lattice, Pile } from './lattice';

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
export function* foldPile(cells: Sand, domain: Domain, floor: number): Work<Pile> {
  const { shape, live, wrapsRows, wrapsCols } = domain;
  const [rows, cols] = shape;
  function* holds(...mirror: number[]): Work<boolean> {
    return (yield* isSymmetric(cells, shape, mirror)) && (yield* isSymmetric(live, shape, mirror));
  }
  const lattice = makeLattice(
    makeAxis(rows, wrapsRows, yield* holds((rows - 1) * cols, -cols, 1)),
    makeAxis(cols, wrapsCols, yield* holds(cols - 1, cols, -1)),
    rows === cols && wrapsRows === wrapsCols && (yield* holds(0, 1, cols)),
  );
  const sand = new Float64Array(lattice.length);
  const sinks = live && new Uint8Array(lattice.length);
  yield* inRuns(lattice, (index, end, row, col) => {
    for (let from = row * cols + col; index < end; index++, from++) {
      if (sinks && !live[from]) sinks[index] = 1;
      else if (cells) sand[index] = cells[from];
    }
  });
  return { lattice, sand, sinks, floor };
}

/** Fills the whole grid from values over the lattice. */
export function unfold(
  lattice: Lattice,
  values: Uint8Array | Float64Array,
  whole: Uint8Array | Float64Array,
): Work<void> {
  const { rows, cols } = lattice;
  return inRows(rows.size, cols.size, (row, col, end) => {
    const start = indexOf(lattice, fold(rows, row), 0);
    for (; col < end; col++) whole[row * cols.size + col] = values[start + fold(cols, col)];
  });
}

/** The whole grid's heights once the pile has toppled as `odometer` says. */
export function* unfoldHeights(
  { lattice, sand, sinks }: Pile,
  odometer: Float64Array,
): Work<Uint8Array> {
  const heights = new Uint8Array(lattice.length);
  yield* inRuns(lattice, (index, end) => {
    for (; index < end; index++) {
      if (!sinks?.[index]) heights[index] = sand[index] + gain(odometer, index, lattice.stride);
    }
  });
  const whole = new Uint8Array(lattice.rows.size * lattice.cols.size);
  yield* unfold(lattice, heights, whole);
  return whole;
}
