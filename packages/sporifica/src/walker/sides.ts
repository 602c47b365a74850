/** The kernel and snapshots hold a box as its outermost rows and columns, in the order of the headings. */
import type { Box } from '@gridfall/grid-core';

export function sidesOf({ top, left, rows, cols }: Box): number[] {
  return [top, left + cols - 1, top + rows - 1, left];
}

export function boxOfSides([top, right, bottom, left]: Iterable<number>): Box {
  return { top, left, rows: bottom - top + 1, cols: right - left + 1 };
}
