/**
 * The cells that the solver stores: the whole grid, or the half, quarter or eighth that symmetry
 * leaves. They lie row by row inside a ring of ghosts. A ghost is a sink and holds 0, or copies the
 * cell that a wrap or a mirror puts there, so every stored cell has four plain neighbours.
 */
import { inRows, type Work } from '@gridfall/grid-core/internal';

type Field = Uint8Array | Float32Array | Float64Array;

export interface Axis {
  /** Cells along the whole grid. */
  readonly size: number;
  /** Cells stored: all, or the first half (with the middle one) under a mirror. */
  readonly kept: number;
  readonly wraps: boolean;
}

export interface Layout {
  readonly rows: Axis;
  readonly cols: Axis;
  /** Whether cells right of the main diagonal are copies of those left of it. */
  readonly diagonal: boolean;
  readonly stride: number;
  /** The length of an array over the layout, ghosts included. */
  readonly length: number;
}

/** A problem for the solver. Every array is laid out over its layout. */
export interface Problem {
  readonly layout: Layout;
  readonly sand: Float64Array;
  /** 1 for a masked cell. Left out when there is none. */
  readonly sinks?: Uint8Array;
  /** The least odometer allowed: 0 to stabilize, or -Infinity for the equivalent recurrent pile. */
  readonly floor: number;
}

export function makeAxis(size: number, wraps: boolean, mirrored: boolean): Axis {
  return { size, kept: mirrored ? Math.ceil(size / 2) : size, wraps };
}

export function makeLayout(rows: Axis, cols: Axis, diagonal: boolean): Layout {
  const stride = cols.kept + 2;
  return { rows, cols, diagonal, stride, length: (rows.kept + 2) * stride };
}

/** The stored cell that stands for `place` on the whole axis, or -1 past an open edge. */
export function fold({ size, kept, wraps }: Axis, place: number): number {
  if (place < 0 || place >= size) {
    if (!wraps) return -1;
    place = (place + size) % size;
  }
  return place < kept ? place : size - 1 - place;
}

export function indexOf({ stride }: Layout, row: number, col: number): number {
  return (row + 1) * stride + col + 1;
}

/** Calls `visit` on runs of stored cells, which start at `index`, that is at `row` and `col`. */
export function inRuns(
  layout: Layout,
  visit: (index: number, end: number, row: number, col: number) => void,
): Work<void> {
  return inRows(layout.rows.kept, layout.cols.kept, (row, from, to) =>
    visit(indexOf(layout, row, from), indexOf(layout, row, to), row, from),
  );
}

/** As `inRuns`, without the copies right of the diagonal. */
export function inOwnRuns(layout: Layout, visit: Parameters<typeof inRuns>[1]): Work<void> {
  if (!layout.diagonal) return inRuns(layout, visit);
  return inRuns(layout, (index, _, row, col) => visit(index, index + row + 1, row, col));
}

/** Calls `visit` for each ghost on the ring that copies a cell. */
export function forEachGhost(
  { rows, cols }: Layout,
  visit: (row: number, col: number, fromRow: number, fromCol: number) => void,
): void {
  for (const row of [-1, rows.kept]) {
    const from = fold(rows, row);
    for (let col = 0; from >= 0 && col < cols.kept; col++) visit(row, col, from, col);
  }
  for (const col of [-1, cols.kept]) {
    const from = fold(cols, col);
    for (let row = 0; from >= 0 && row < rows.kept; row++) visit(row, col, row, from);
  }
}

/** Brings the ring of ghosts up to date. */
export function fillGhosts(layout: Layout, values: Field): void {
  forEachGhost(layout, (row, col, fromRow, fromCol) => {
    values[indexOf(layout, row, col)] = values[indexOf(layout, fromRow, fromCol)];
  });
}

/** Brings every copy up to date: the far side of the diagonal, then the ghosts. */
export function* fillCopies(layout: Layout, values: Field): Work<void> {
  if (layout.diagonal) {
    yield* inRuns(layout, (index, end, row) => {
      for (let col = row + 1; index + col < end; col++) {
        values[index + col] = values[indexOf(layout, col, row)];
      }
    });
  }
  fillGhosts(layout, values);
}

/** The sand that a cell gains when every cell topples as `odometer` says. */
export function gain(odometer: Float64Array, index: number, stride: number): number {
  const across = odometer[index - 1] + odometer[index + 1];
  return across + odometer[index - stride] + odometer[index + stride] - 4 * odometer[index];
}
