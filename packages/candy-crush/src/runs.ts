/** The plain run finder, for `crush` and the game alike. `kernels/runs.ts` is its fast twin. */

/** Marks on a cell that lies in a run along its row, and along its column. */
export const ACROSS = 1;
export const DOWN = 2;

/** Marks every three equal candies in a line that start at a cell from `from` up to `to`. */
export function markRuns(
  cells: ArrayLike<number | bigint>,
  cols: number,
  marks: Uint8Array,
  from = 0,
  to = cells.length,
): void {
  const lastDown = cells.length - 2 * cols;
  for (let at = from, col = from % cols; at < to; at++, col = col + 1 < cols ? col + 1 : 0) {
    const candy = cells[at];
    if (!candy) continue;
    if (col + 2 < cols && cells[at + 1] === candy && cells[at + 2] === candy) {
      marks[at] |= ACROSS;
      marks[at + 1] |= ACROSS;
      marks[at + 2] |= ACROSS;
    }
    if (at < lastDown && cells[at + cols] === candy && cells[at + 2 * cols] === candy) {
      marks[at] |= DOWN;
      marks[at + cols] |= DOWN;
      marks[at + 2 * cols] |= DOWN;
    }
  }
}

/** A cell's colour, or 0 outside the board. */
type ColorAt<Cells> = (cells: Cells, at: number) => number | bigint;

function arrivesInRun<Cells>(
  cells: Cells,
  colorAt: ColorAt<Cells>,
  from: number,
  to: number,
  side: number,
): boolean {
  const color = colorAt(cells, from);
  if (!color) return false;
  const step = to - from;
  if (colorAt(cells, to + step) === color && colorAt(cells, to + 2 * step) === color) return true;
  const left = colorAt(cells, to - side) === color;
  const right = colorAt(cells, to + side) === color;
  if (left && (right || colorAt(cells, to - 2 * side) === color)) return true;
  return right && colorAt(cells, to + 2 * side) === color;
}

/**
 * Whether swapping two neighbours makes a run, on a board with an empty cell between its rows.
 * `side` is a step at right angles to the swap.
 */
export function swapMakesRun<Cells>(
  cells: Cells,
  colorAt: ColorAt<Cells>,
  first: number,
  second: number,
  side: number,
): boolean {
  return (
    arrivesInRun(cells, colorAt, first, second, side) ||
    arrivesInRun(cells, colorAt, second, first, side)
  );
}
