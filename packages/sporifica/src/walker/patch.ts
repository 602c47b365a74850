import { boxIntersection, type Box } from '@gridfall/grid-core';

/** A square of cells. */
export interface Patch {
  readonly top: number;
  readonly left: number;
  readonly side: number;
  readonly cells: Uint8Array;
}

/** Whether a box shares a cell with the square of this corner and side. */
export function touches(box: Box, top: number, left: number, side: number): boolean {
  const { rows, cols } = boxIntersection(box, { top, left, rows: side, cols: side });
  return rows > 0 && cols > 0;
}
