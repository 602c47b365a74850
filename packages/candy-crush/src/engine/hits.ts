/**
 * Everything in one step is hit at the same moment, and a cell is hit at most once. Hits wait in a
 * queue; a special that is hit adds its blast to the queue, which is how blasts chain.
 * A step runs without a pause, so all boards share the queue.
 */
import { MAX_COLORS } from '../level/types';
import type { Board } from './board';
import type { BlastPattern } from './observer';
import {
  ARMED,
  ARMED_LARGE,
  BOMB,
  COLOR_BITS,
  INGREDIENT,
  KIND_BITS,
  LOCK,
  SOLID,
  STRIPED_COLUMN,
  STRIPED_ROW,
  WRAPPED,
  isSpecial,
} from './pieces';
import { MAX_SIZE } from './scan';

const QUEUED = 1;
/** Queued, but the special there has spent itself in a pairing. */
const SPENT = 2;

const queue = /* @__PURE__ */ new Uint16Array(MAX_SIZE);
const states = /* @__PURE__ */ new Uint8Array(MAX_SIZE);
const census = /* @__PURE__ */ new Uint16Array(32);
let queued = 0;

export function hit(at: number): void {
  if (states[at] !== 0) return;
  states[at] = QUEUED;
  queue[queued++] = at;
}

/** Hits a special without firing it. */
export function spend(at: number): void {
  hit(at);
  states[at] = SPENT;
}

function reach(board: Board, at: number): void {
  if (board.covers[at] === SOLID) return;
  board.observer?.reach(at);
  hit(at);
}

/** Hits the cells within `height` rows and `width` columns of a centre. */
function reachAround(board: Board, centre: number, height: number, width: number): void {
  const { rows, cols, stride, rowOf, colOf } = board.terrain;
  const left = Math.min(width, colOf[centre]);
  const right = Math.min(width, cols - 1 - colOf[centre]);
  const last = centre + Math.min(height, rows - 1 - rowOf[centre]) * stride;
  for (let mid = centre - Math.min(height, rowOf[centre]) * stride; mid <= last; mid += stride) {
    for (let at = mid - left; at <= mid + right; at++) reach(board, at);
  }
}

const ALL = 64;

/** Each pattern as rectangles around its centre: rows, then columns, on either side. */
const REACHES: Record<Exclude<BlastPattern, 'color'>, readonly number[]> = {
  cell: [0, 0],
  row: [0, ALL],
  column: [ALL, 0],
  square: [1, 1],
  'large-square': [2, 2],
  cross: [0, ALL, ALL, 0],
  'large-cross': [1, ALL, ALL, 1],
  board: [ALL, ALL],
};

export function blast(board: Board, centre: number, pattern: keyof typeof REACHES): void {
  board.observer?.blast(centre, pattern);
  const reaches = REACHES[pattern];
  for (let at = 0; at < reaches.length; at += 2) {
    reachAround(board, centre, reaches[at], reaches[at + 1]);
  }
}

export function blastColor(board: Board, centre: number, color: number): void {
  const { pieces } = board;
  board.observer?.blast(centre, 'color');
  if (color === 0) return;
  for (let at = 0; at < pieces.length; at++) {
    if ((pieces[at] & COLOR_BITS) === color) reach(board, at);
  }
}

/** Among the candies not yet hit; the lowest on a tie, and 0 if there are none. */
function commonestColor({ pieces }: Board): number {
  census.fill(0);
  for (let at = 0; at < pieces.length; at++) if (!states[at]) census[pieces[at] & COLOR_BITS]++;
  census[0] = 0;
  let best = 0;
  for (let color = 1; color <= MAX_COLORS; color++) if (census[color] > census[best]) best = color;
  return best;
}

/** Fires the special at a cell, unless it is spent. Returns whether it stays for a second blast. */
function fire(board: Board, at: number): boolean {
  const kind = board.pieces[at] & KIND_BITS;
  if (states[at] === SPENT) return kind === ARMED_LARGE;
  if (kind === STRIPED_ROW) blast(board, at, 'row');
  else if (kind === STRIPED_COLUMN) blast(board, at, 'column');
  else if (kind === BOMB) blastColor(board, at, commonestColor(board));
  else blast(board, at, kind === ARMED_LARGE ? 'large-square' : 'square');
  if (kind !== WRAPPED) return false;
  board.pieces[at] += ARMED - WRAPPED;
  board.armed++;
  return true;
}

function breakCover(board: Board, at: number, step: number): void {
  const layer = board.covers[at] === LOCK ? 'lock' : 'frosting';
  board.covers[at] = layer === 'lock' ? 0 : board.covers[at] - 1;
  board.coversCleared++;
  if (step > 0) board.score += board.terrain.level.scoring[layer];
  board.observer?.damage(at, layer);
}

function thinJelly(board: Board, at: number): void {
  board.jelly[at]--;
  board.jellyCleared++;
  board.score += board.terrain.level.scoring.jelly;
  board.observer?.damage(at, 'jelly');
}

/**
 * Carries out the queued hits of a cascade step, and marks the columns that they disturb. In step
 * 0, which settles a given board, runs simply vanish. Returns whether anything was hit.
 */
export function resolveHits(board: Board, step: number, disturbed: Uint8Array): boolean {
  const { pieces, covers, jelly, collected, terrain } = board;
  const { colOf } = terrain;
  let cleared = 0;
  for (let next = 0; next < queued; next++) {
    const at = queue[next];
    disturbed[colOf[at]] = 1;
    if (covers[at] !== 0) {
      breakCover(board, at, step);
      continue;
    }
    const piece = pieces[at];
    const stays = isSpecial(piece) ? step > 0 && fire(board, at) : piece === INGREDIENT;
    if (piece !== 0 && !stays) {
      board.observer?.clear(at);
      pieces[at] = 0;
      if (step > 0) collected[piece & COLOR_BITS]++;
      cleared++;
    }
    if (jelly[at] !== 0 && step > 0) thinJelly(board, at);
  }
  board.score += cleared * step * terrain.level.scoring.candy;
  const any = queued > 0;
  while (queued > 0) states[queue[--queued]] = 0;
  return any;
}
