/**
 * Pieces fall straight down, and spawners fill in above them. Any cell still empty is then out of
 * reach from above, and takes a piece from a corner above it. Every such move is downwards, so it
 * all ends.
 */
import type { Board } from './board';
import { nextPiece } from './refill';

function move(board: Board, from: number, to: number): void {
  const { pieces, ids } = board;
  pieces[to] = pieces[from];
  ids[to] = ids[from];
  pieces[from] = 0;
  board.observer?.fall(from, to);
}

/** Fills the empty cells from `lowest` up to their highest spawner, which is below `ceiling`. */
function spawn(board: Board, col: number, lowest: number, ceiling: number): void {
  const { above, spawners } = board.terrain;
  let spawner = 0;
  for (let at = lowest; at !== ceiling; at = above[at]) if (spawners[at]) spawner = at;
  if (spawner === 0) return;
  for (let at = lowest; at >= spawner; at = above[at]) {
    board.pieces[at] = nextPiece(board, col);
    board.ids[at] = board.nextId++;
    board.observer?.spawn(spawner, at);
  }
}

function settleColumn(board: Board, col: number): void {
  const { pieces, covers } = board;
  const { above, floors } = board.terrain;
  for (let at = floors[col]; at !== 0; at = above[at]) {
    if (pieces[at] !== 0 || covers[at] !== 0) continue;
    let floor = at;
    for (at = above[at]; covers[at] === 0; at = above[at]) {
      if (pieces[at] === 0) continue;
      move(board, at, floor);
      floor = above[floor];
    }
    spawn(board, col, floor, at);
  }
}

/** Slides pieces into the highest empty cell that can take one, from the left if it can. */
function slide(board: Board): void {
  const { pieces, covers } = board;
  const { stride, size, colOf, above } = board.terrain;
  for (let at = 2 * stride; at < size; at++) {
    if (pieces[at] !== 0 || covers[at] !== 0) continue;
    const from = board.isMovable(at - stride - 1) ? at - stride - 1 : at - stride + 1;
    if (!board.isMovable(from)) continue;
    let top = from;
    while (board.isMovable(above[top])) top = above[top];
    move(board, from, at);
    settleColumn(board, colOf[at]);
    settleColumn(board, colOf[from]);
    // Nothing has changed above the top of the pile that gave the piece.
    at = top - 1;
  }
}

/** Brings the board to rest, and unmarks the disturbed columns. */
export function settle(board: Board, disturbed: Uint8Array): void {
  const { cols, hasSlides } = board.terrain;
  for (let col = 0; col < cols; col++) {
    if (disturbed[col] === 0) continue;
    disturbed[col] = 0;
    settleColumn(board, col);
  }
  if (hasSlides) slide(board);
}
