/** What a player can do. An action is checked in full before it changes anything. */
import type { Position } from '@gridfall/grid-core';
import type { Board } from '../engine/board';
import { blast } from '../engine/hits';
import { BOMB, COLOR_BITS, INGREDIENT, LOCK, SOLID } from '../engine/pieces';
import { isLegalSwap } from '../engine/scan';
import { shuffle } from '../engine/shuffle';
import type { Move, Terrain } from '../engine/terrain';
import { cascade, conclude, playSwap } from '../engine/turn';
import { Field } from '@gridfall/grid-core/internal';
import { MAX_MOVES } from '../level/types';
import { areNeighbors, refuse } from './moves';
import { kindBits, type Special } from './state';

/** A swap spends a move. The others are boosters, and spend none. */
export type Action =
  | { readonly type: 'swap'; readonly from: Position; readonly to: Position }
  /** A swap of neighbours that need not make a run. */
  | { readonly type: 'free-swap'; readonly from: Position; readonly to: Position }
  /** Also revives a game that has run out of moves. */
  | { readonly type: 'add-moves'; readonly count: number }
  /** Hits one cell, as a blast would. */
  | { readonly type: 'hit'; readonly at: Position }
  | { readonly type: 'shuffle' }
  /** Turns a candy into a special. */
  | { readonly type: 'place'; readonly at: Position; readonly special: Special };

const KEYS: Record<Action['type'], readonly string[]> = {
  swap: ['type', 'from', 'to'],
  'free-swap': ['type', 'from', 'to'],
  'add-moves': ['type', 'count'],
  hit: ['type', 'at'],
  shuffle: ['type'],
  place: ['type', 'at', 'special'],
};

function name(terrain: Terrain, at: number): string {
  return `(${terrain.position(at).join(',')})`;
}

function readCell(field: Field, { rows, cols }: Terrain): Position {
  const { value } = field;
  if (Array.isArray(value) && value.length === 2 && value.every(Number.isInteger)) {
    const [row, col] = value as number[];
    if (row < 0 || row >= rows || col < 0 || col >= cols) {
      refuse(`(${row},${col}) is off the board. Cells go from (0,0) to (${rows - 1},${cols - 1}).`);
    }
  }
  return field.position([rows, cols]);
}

/** A checked copy of a caller's action or move. */
export function readAction(terrain: Terrain, value: Action | Move): Action {
  const field = new Field(value, { name: 'action', code: 'illegal-move' });
  if (Array.isArray(value)) {
    const [from, to] = field.items('a move as [[row, col], [row, col]]', 2, 2);
    return { type: 'swap', from: readCell(from, terrain), to: readCell(to, terrain) };
  }
  const type = field.get('type').choice(Object.keys(KEYS) as Action['type'][]);
  field.only(KEYS[type]);
  const cell = (key: string): Position => readCell(field.get(key), terrain);
  if (type === 'shuffle') return { type };
  if (type === 'hit') return { type, at: cell('at') };
  if (type === 'add-moves') return { type, count: field.get('count').whole(1, MAX_MOVES) };
  if (type !== 'place') return { type, from: cell('from'), to: cell('to') };
  const special = field.get('special').choice(['striped-row', 'striped-column', 'wrapped', 'bomb']);
  return { type, at: cell('at'), special };
}

function swap(board: Board, from: number, to: number, free: boolean): void {
  const { terrain } = board;
  const both = `${name(terrain, from)} and ${name(terrain, to)}`;
  if (!areNeighbors(terrain, from, to)) refuse(`${both} are not adjacent. Swap two neighbours.`);
  for (const at of [from, to]) {
    if (board.isMovable(at)) continue;
    const fault = board.covers[at] === LOCK ? 'is locked' : 'holds no candy';
    refuse(`${name(terrain, at)} ${fault}. Swap two free candies.`);
  }
  if (!free && !isLegalSwap(board, from, to)) {
    refuse(`Swapping ${both} makes no run. Choose one of the legal moves.`);
  }
  playSwap(board, from, to, free ? 0 : 1);
}

function hitCell(board: Board, at: number): void {
  const { pieces, covers, jelly } = board;
  const bare = !covers[at] && !jelly[at] && (!pieces[at] || pieces[at] === INGREDIENT);
  if (bare || covers[at] === SOLID) {
    refuse(`${name(board.terrain, at)} holds nothing that a hit would break. Choose another cell.`);
  }
  board.observer?.endStep();
  blast(board, at, 'cell');
  cascade(board, true);
}

function place(board: Board, at: number, special: Special): void {
  const color = board.pieces[at] & COLOR_BITS;
  if (!color) refuse(`${name(board.terrain, at)} holds no coloured candy. Choose another cell.`);
  board.pieces[at] = special === 'bomb' ? BOMB : kindBits(special) | color;
  board.observer?.create(at);
  board.observer?.endStep();
}

const OVER = {
  'goals-met': 'The game is already won.',
  'out-of-moves': 'The game is lost: no moves are left.',
  'dead-board': 'The game is lost: the board has no move, and no shuffle gives it one.',
};

export function perform(board: Board, action: Action): void {
  const { terrain, ending } = board;
  if (ending && (ending !== 'out-of-moves' || action.type !== 'add-moves')) refuse(OVER[ending]);
  switch (action.type) {
    case 'swap':
    case 'free-swap':
      swap(board, terrain.index(action.from), terrain.index(action.to), action.type !== 'swap');
      return;
    case 'add-moves':
      board.movesLeft += action.count;
      break;
    case 'hit':
      hitCell(board, terrain.index(action.at));
      break;
    case 'shuffle':
      if (!shuffle(board)) refuse('No shuffle of this board has a move and no run.');
      break;
    case 'place':
      place(board, terrain.index(action.at), action.special);
  }
  conclude(board);
}
