/** The opening: the level's own candies, and the rest dealt so that there is a move and no run. */
import { Random } from '@gridfall/grid-core';
import { COLOR_SYMBOLS, INGREDIENT_SYMBOL, MIN_COLORS } from '../level/types';
import { Board } from './board';
import {
  BOMB,
  INGREDIENT,
  KIND_BITS,
  LOCK,
  PLAIN,
  SOLID,
  STRIPED_COLUMN,
  STRIPED_ROW,
  WRAPPED,
} from './pieces';
import { colorCalmly } from './refill';
import type { Terrain } from './terrain';
import { cascade, conclude } from './turn';

const SPECIALS: Record<string, number> = {
  '.': PLAIN,
  '-': STRIPED_ROW,
  '|': STRIPED_COLUMN,
  w: WRAPPED,
  b: BOMB,
};

const DEALS = 200;
/** A small board of many colours seldom has a move, so later deals use only three. */
const FULL_DEALS = 100;

/** A level before any chance, and the cells that chance colours. */
interface Template {
  readonly board: Board;
  readonly dealt: readonly number[];
}

const templates = /* @__PURE__ */ new WeakMap<Terrain, Template>();

function drawTemplate(terrain: Terrain): Template {
  const { level } = terrain;
  const board = new Board(terrain, new Random());
  const dealt = [];
  board.covers.fill(SOLID);
  for (const at of terrain.cells) {
    const symbol = terrain.symbol(level.layout, at);
    const kind = SPECIALS[terrain.symbol(level.specials, at)];
    board.jelly[at] = terrain.layers(level.jelly, at);
    board.covers[at] = terrain.layers(level.frosting, at);
    if (board.covers[at] > 0) continue;
    if (terrain.symbol(level.locks, at) !== '.') board.covers[at] = LOCK;
    board.ids[at] = board.nextId++;
    if (symbol === INGREDIENT_SYMBOL) {
      board.pieces[at] = INGREDIENT;
      board.ingredientsMade++;
    } else board.pieces[at] = kind === BOMB ? BOMB : kind | COLOR_SYMBOLS.indexOf(symbol);
    if (symbol === '.' && kind !== BOMB) dealt.push(at);
  }
  return { board, dealt };
}

function dealOnce(board: Board, dealt: readonly number[], bag: Uint8Array): boolean {
  let calm = true;
  for (const at of dealt) if (!colorCalmly(board, at, bag)) calm = false;
  return calm && board.terrain.scanner.swaps(board) > 0;
}

/** The board as it is dealt. Given candies may leave it with a run, or with no move. */
export function deal(terrain: Terrain, seed: number): Board {
  const template = templates.get(terrain) ?? drawTemplate(terrain);
  templates.set(terrain, template);
  const { dealt } = template;
  const board = new Board(terrain, new Random(seed)).copy(template.board);
  let { bag } = terrain;
  for (let deals = 1; dealt.length > 0; deals++) {
    if (dealOnce(board, dealt, bag) || deals === DEALS) break;
    if (deals === FULL_DEALS) bag = Uint8Array.from(new Set(bag)).subarray(0, MIN_COLORS);
    for (const at of dealt) board.pieces[at] &= KIND_BITS;
  }
  return board;
}

/** Makes a dealt board ready for its first move: settled for no score, and shuffled if need be. */
export function begin(board: Board): Board {
  cascade(board, false);
  conclude(board);
  return board;
}
