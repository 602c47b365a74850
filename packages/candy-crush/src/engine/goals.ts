/** How far a board has come towards each of its level's goals. */
import type { AnyVersion, Goal } from '../level/types';
import type { Board } from './board';
import { COLOR_BITS, layersOf, PLANES, SOLID, tileIndex } from './pieces';
import type { Tile, TileTable } from './tile-table';

export interface GoalRow {
  readonly index: number;
  readonly type: Goal<AnyVersion>['type'];
  /** 0 for any. */
  readonly color: number;
  /** 0 if none may be left. */
  readonly target: number;
  /** By tile: 1 for those that it counts. */
  readonly tiles: Uint8Array;
  /** The planes in which they lie. */
  readonly planes: readonly number[];
  /** Its progress at the start of the game. */
  readonly start: number;
}

export function compileGoals(
  goals: readonly Goal<AnyVersion>[],
  table: TileTable,
  starts: readonly number[] = [],
): GoalRow[] {
  return goals.map((goal, index) => {
    const {
      type,
      color = 0,
      target = 0,
      tile,
    } = goal as Partial<Extract<Goal<2>, { tile: string }>>;
    const family = { jelly: 'jelly', ingredients: 'ingredient' }[type as string] ?? tile;
    const tiles = table.members(family ? [family] : []);
    const counted = table.tiles.filter((each) => tiles[each.index]);
    const planes = PLANES.filter((plane) => counted.some((each) => each.plane === plane));
    const start = goal.type === 'score' ? 0 : (starts[index] ?? 0);
    const row = { index, type: goal.type, color, target, tiles, planes, start };
    for (const each of counted) each.goals.push(row);
    return row;
  });
}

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
