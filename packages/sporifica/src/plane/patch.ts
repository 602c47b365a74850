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

export function isClean({ cells }: Patch): boolean {
  const words = new Int32Array(cells.buffer, cells.byteOffset, cells.length / 4);
  let index = 0;
  while (index < words.length && !words[index]) index++;
  return index === words.length;
}

/** Calls `visit` with each cell of a patch that lies in `box` and is not 0, until it gives true. Says whether it did. */
export function someFilled(
  { top, left, side, cells }: Patch,
  box: Box,
  visit: (row: number, col: number, value: number) => unknown,
): boolean {
  const shared = boxIntersection(box, { top, left, rows: side, cols: side });
  for (let row = shared.top; row < shared.top + shared.rows; row++) {
    for (
      let col = shared.left, at = (row - top) * side + col - left;
      col < shared.left + shared.cols;
      col++, at++
    ) {
      if (cells[at] && visit(row, col, cells[at]) === true) return true;
    }
  }
  return false;
}
