/** A yardstick: the program anyone would write first. */

/** Stabilizes nested arrays on a rectangle by sweeping until nothing topples. */
export function stabilizePlain(start: readonly (readonly number[])[]): number[][] {
  const cells = start.map((row) => row.slice());
  for (let unstable = true; unstable;) {
    unstable = false;
    for (let row = 0; row < cells.length; row++) {
      for (let col = 0; col < cells[row].length; col++) {
        if (cells[row][col] < 4) continue;
        const topplings = Math.floor(cells[row][col] / 4);
        unstable = true;
        cells[row][col] -= 4 * topplings;
        if (row > 0) cells[row - 1][col] += topplings;
        if (row + 1 < cells.length) cells[row + 1][col] += topplings;
        if (col > 0) cells[row][col - 1] += topplings;
        if (col + 1 < cells[row].length) cells[row][col + 1] += topplings;
      }
    }
  }
  return cells;
}
