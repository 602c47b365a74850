/** The kernel and snapshots hold a box as its outermost rows and columns: top, right, bottom and left. */
import type { Box } from '@gridfall/grid-core';

/** For each side, which way is out. */
export const OUTWARD = [-1, 1, 1, -1];
/** Past every cell. */
const FAR = 2 ** 31;

export function sidesOf({ top, left, rows, cols }: Box): number[] {
  return [top, left + cols - 1, top + rows - 1, left];
}

export function boxOfSides([top, right, bottom, left]: Iterable<number>): Box {
  return { top, left, rows: bottom - top + 1, cols: right - left + 1 };
}

/** How far out a cell lies, towards a side. */
export function depthOf(side: number, { row, col }: { row: number; col: number }): number {
  return OUTWARD[side] * (side & 1 ? col : row);
}

/** The depth of the hindmost cells of a box. */
export function leastDepthOf(side: number, sides: readonly number[]): number {
  return OUTWARD[side] * sides[side ^ 2];
}

/** The cells of at least this depth. */
export function halfPlane(side: number, depth: number): Box {
  return boxOfSides(
    OUTWARD.map((outward, other) => (other === (side ^ 2) ? -outward * depth : outward * FAR)),
  );
}
