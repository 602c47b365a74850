/** How far a board has come towards each of its level's goals. */
import type { Board } from './board';
import { COLOR_BITS, layersOf, SOLID, tileIndex } from './pieces';
import type { GoalRow, Tile } from './tile-table';

export type { GoalRow };

export function counts(goal: GoalRow, word: number): boolean {
  if (word === 0 || word === SOLID || goal.tiles[tileIndex(word)] === 0) return false;
  return goal.color === 0 || goal.color === (word & COLOR_BITS);
}

/** Counts, for the goals, layers that a tile has lost, and the tile if it is `gone`. */
export function credit(
  board: Board,
  tile: Tile,
  word: number,
  layers: number,
  gone: boolean,
): void {
  for (const goal of tile.goals) {
    if (!counts(goal, word)) continue;
    board.layersTaken[goal.index] += layers;
    if (gone) board.tilesTaken[goal.index]++;
  }
}

/** How many of a goal's tiles, or of their layers, are on the board. */
export function onBoard(board: Board, goal: GoalRow, inLayers: boolean): number {
  let count = 0;
  for (const plane of goal.planes) {
    const words = board.planes[plane];
    for (let at = 0; at < words.length; at++) {
      if (counts(goal, words[at])) count += inLayers ? layersOf(words[at]) : 1;
    }
  }
  return count;
}

/** Jelly is counted in layers, and all else in whole tiles. */
export function progressOf(board: Board, { type, index, color, start }: GoalRow): number {
  if (type === 'score') return board.score;
  if (type === 'collect') return start + board.collected[color];
  return start + (type === 'jelly' ? board.layersTaken : board.tilesTaken)[index];
}

/** Where none may be left, the target rises with each that comes. A finale cannot undo a win. */
export function targetOf(board: Board, goal: GoalRow): number {
  if (goal.target > 0) return goal.target;
  return progressOf(board, goal) + (board.won ? 0 : onBoard(board, goal, goal.type === 'jelly'));
}

export function goalsMet(board: Board): boolean {
  const { goals } = board.terrain;
  for (let at = 0; at < goals.length; at++) {
    if (progressOf(board, goals[at]) < targetOf(board, goals[at])) return false;
  }
  return goals.length > 0;
}
