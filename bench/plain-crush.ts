/** `crush` as one would write it for nested arrays, with no checks: the mark for per-call cost. */

function markRuns(board: number[][]): void {
  for (let row = 0; row < board.length; row++) {
    const line = board[row];
    for (let col = 0; col < line.length; col++) {
      const candy = Math.abs(line[col]);
      if (candy === 0) continue;
      if (col + 2 < line.length && Math.abs(line[col + 1]) === candy) {
        if (Math.abs(line[col + 2]) === candy) line[col] = line[col + 1] = line[col + 2] = -candy;
      }
      if (row + 2 >= board.length || Math.abs(board[row + 1][col]) !== candy) continue;
      if (Math.abs(board[row + 2][col]) !== candy) continue;
      line[col] = board[row + 1][col] = board[row + 2][col] = -candy;
    }
  }
}

function drop(board: number[][]): boolean {
  let changed = false;
  for (let col = 0; col < board[0].length; col++) {
    let floor = board.length - 1;
    for (let row = floor; row >= 0; row--) {
      const candy = board[row][col];
      if (candy < 0 || (candy > 0 && row !== floor)) changed = true;
      if (candy > 0) board[floor--][col] = candy;
    }
    while (floor >= 0) board[floor--][col] = 0;
  }
  return changed;
}

export function plainCrush(input: number[][]): number[][] {
  const board = input.map((line) => line.slice());
  do markRuns(board);
  while (drop(board));
  return board;
}
