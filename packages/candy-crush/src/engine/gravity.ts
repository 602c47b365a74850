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

function settleColumn(board: Board, col: number, refills: boolean): void {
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
    if (refills) spawn(board, col, floor, at);
  }
}

/** The corner above an empty cell that can give it a piece, the left before the right; or 0. */
function giver(board: Board, at: number): number {
  if (board.pieces[at] !== 0 || board.covers[at] !== 0) return 0;
  const middle = at - board.terrain.stride;
  if (board.isMovable(middle - 1)) return middle - 1;
  return board.isMovable(middle + 1) ? middle + 1 : 0;
}

/** Slides a piece into a cell, and returns the top of the pile that gave it. */
function slideInto(board: Board, at: number, refills: boolean): number {
  const { colOf, above } = board.terrain;
  const from = giver(board, at);
  let top = from;
  while (board.isMovable(above[top])) top = above[top];
  move(board, from, at);
  settleColumn(board, colOf[at], refills);
  settleColumn(board, colOf[from], refills);
  return top;
}

/**
 * Slides pieces into the highest empty cell that can take one. A slide opens only one cell above
 * it, at the top of the pile that gave, so one pass suffices if it follows those holes upwards.
 */
function slide(board: Board, refills: boolean): void {
  const { pieces, terrain } = board;
  for (let at = 2 * terrain.stride; at < terrain.size; at++) {
    while (pieces[at] === 0 && giver(board, at)) {
      let hole = at;
      do hole = slideInto(board, hole, refills);
      while (giver(board, hole));
    }
  }
}

/** Brings the board to rest, and unmarks the disturbed columns. */
export function settle(board: Board, disturbed: Uint8Array, refills = true): void {
  const { cols, hasSlides } = board.terrain;
  for (let col = 0; col < cols; col++) {
    if (disturbed[col] === 0) continue;
    disturbed[col] = 0;
    settleColumn(board, col, refills);
  }
  if (hasSlides) slide(board, refills);
}
