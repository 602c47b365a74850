/**
 * Pieces fall along their lanes, and spawners fill in behind them. Any cell still empty is then out
 * of reach, and takes a piece from another lane. No such move can lead back, so it all ends.
 */
import type { Board } from './board';
import { NO_FALL } from './pieces';
import { nextPiece } from './refill';

/** Fills the empty cells from `lowest` up to their highest spawner, which is below `ceiling`. */
function spawn(board: Board, lowest: number, ceiling: number): void {
  const { pieces, ids, random, terrain, observer } = board;
  const { above, spawners, topSpawners } = terrain.flow;
  let spawner = ceiling === 0 ? topSpawners[lowest] : 0;
  if (spawner === 0) {
    for (let at = lowest; at !== ceiling; at = above[at]) if (spawners[at]) spawner = at;
  }
  if (spawner === 0) return;
  const { bag, candy } = terrain;
  const isChance = terrain.isLeftToChance[spawner] === 1 && board.due.length === 0;
  for (let at = lowest, end = above[spawner]; at !== end; at = above[at]) {
    pieces[at] = isChance ? candy | bag[random.below(bag.length)] : nextPiece(board, spawner);
    ids[at] = board.nextId++;
    observer?.spawn(spawner, at);
  }
}

/** `from` is the lane's floor, or a cell of it with no hole to fill below. */
function settleLane(board: Board, from: number, refills: boolean): void {
  const { pieces, covers, ids, observer } = board;
  const { above } = board.terrain.flow;
  for (let at = from; at !== 0; at = above[at]) {
    if (pieces[at] !== 0 || covers[at] & NO_FALL) continue;
    let floor = at;
    for (at = above[at]; ; at = above[at]) {
      const piece = pieces[at];
      if ((covers[at] | piece) & NO_FALL) break;
      if (piece === 0) continue;
      pieces[floor] = piece;
      ids[floor] = ids[at];
      pieces[at] = 0;
      observer?.fall(at, floor, false);
      floor = above[floor];
    }
    if (refills) spawn(board, floor, at);
  }
}

/** The first cell off its lane that can give an empty cell a piece, or 0. */
function giver(board: Board, at: number): number {
  if (board.pieces[at] !== 0 || board.covers[at] & NO_FALL) return 0;
  const givers = board.terrain.flow.givers[at];
  for (let next = 0; next < givers.length; next++) {
    if (board.canFall(givers[next])) return givers[next];
  }
  return 0;
}

/** Slides a piece into a cell, and returns the top of the pile that gave it. */
function slideInto(board: Board, at: number, refills: boolean): number {
  const { laneOf, above, floors } = board.terrain.flow;
  const from = giver(board, at);
  let top = from;
  while (board.canFall(above[top])) top = above[top];
  board.exchange(from, at);
  board.observer?.fall(from, at, true);
  settleLane(board, floors[laneOf[at]], refills);
  settleLane(board, from, refills);
  return top;
}

function slideChain(board: Board, at: number, refills: boolean): void {
  while (giver(board, at)) {
    let hole = at;
    do hole = slideInto(board, hole, refills);
    while (giver(board, hole));
  }
}

/**
 * Slides pieces into the highest empty cell that can take one. A slide opens only one cell above
 * it, at the top of the pile that gave, so one pass suffices if it follows those holes upwards.
 */
function slide(board: Board, refills: boolean): void {
  const { pieces, covers } = board;
  const { order } = board.terrain.flow;
  for (let next = 0; next < order.length; next++) {
    const at = order[next];
    if ((pieces[at] | (covers[at] & NO_FALL)) === 0) slideChain(board, at, refills);
  }
}

/** Brings the board to rest, and unmarks the disturbed lanes. */
export function settle(board: Board, disturbed: Uint8Array, refills = true): void {
  const { floors, hasGivers } = board.terrain.flow;
  board.census = undefined;
  const { unsettled } = board;
  for (let lane = 0; lane < floors.length; lane++) {
    if (disturbed[lane] === 0 && !unsettled) continue;
    disturbed[lane] = 0;
    settleLane(board, floors[lane], refills);
  }
  board.unsettled = false;
  if (hasGivers) slide(board, refills);
}
