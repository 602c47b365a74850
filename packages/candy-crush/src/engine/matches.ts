/** Runs of one colour that touch are one match. A match is hit, and may leave one special. */
import { ACROSS, DOWN } from '../runs';
import type { Board } from './board';
import { hit } from './hits';
import {
  BOMB,
  COLOR_BITS,
  KIND_BITS,
  STRIPED_COLUMN,
  STRIPED_ROW,
  WRAPPED,
  isFrosting,
} from './pieces';
import { MAX_SIZE } from './scan';

/** Joins `ACROSS` and `DOWN` once a cell belongs to a match. */
const GROUPED = 4;
const CROSSING = ACROSS | DOWN | GROUPED;

const marks = /* @__PURE__ */ new Uint8Array(MAX_SIZE);
const group = /* @__PURE__ */ new Uint16Array(MAX_SIZE);
/** The specials that this step has earned, each as 256 × cell + piece. */
const earned = /* @__PURE__ */ new Int32Array(MAX_SIZE);
let earnedCount = 0;

function join(pieces: Uint8Array, at: number, color: number, size: number): number {
  if (marks[at] === 0 || marks[at] >= GROUPED || (pieces[at] & COLOR_BITS) !== color) return size;
  marks[at] |= GROUPED;
  group[size] = at;
  return size + 1;
}

/** Fills `group` with the match around a cell, and returns its size. */
function gather({ pieces, terrain: { stride } }: Board, first: number): number {
  const color = pieces[first] & COLOR_BITS;
  let size = join(pieces, first, color, 0);
  for (let next = 0; next < size; next++) {
    const at = group[next];
    size = join(pieces, at + 1, color, size);
    size = join(pieces, at + stride, color, size);
    size = join(pieces, at - 1, color, size);
    size = join(pieces, at - stride, color, size);
  }
  return size;
}

/** The length of the line of one colour that starts at a cell. */
function lineFrom(pieces: Uint8Array, at: number, step: number): number {
  const color = pieces[at] & COLOR_BITS;
  let length = 1;
  while ((pieces[at + length * step] & COLOR_BITS) === color) length++;
  return length;
}

/** A locked candy outlasts its match, and so does a wrapped one that has a blast to come. */
function willEmpty({ pieces, covers }: Board, at: number): boolean {
  const kind = pieces[at] & KIND_BITS;
  return covers[at] === 0 && kind < WRAPPED;
}

/** The best cell of the match for a special, or 0 if none will be empty. */
function chooseCell(board: Board, size: number, swapped: number, middle: number): number {
  let best = 0;
  let bestRank = 0;
  for (let next = 0; next < size; next++) {
    const at = group[next];
    let rank = at === middle ? 2 : 1;
    if (marks[at] === CROSSING) rank += 2;
    if (at === swapped) rank = 5;
    if (rank <= bestRank || !willEmpty(board, at)) continue;
    best = at;
    bestRank = rank;
  }
  return best;
}

function planSpecial(board: Board, size: number, from: number, to: number): void {
  const { pieces, terrain } = board;
  let longest = 0;
  let step = 0;
  let start = 0;
  let crosses = false;
  let swapped = 0;
  for (let next = 0; next < size; next++) {
    const at = group[next];
    const across = lineFrom(pieces, at, 1);
    const down = lineFrom(pieces, at, terrain.stride);
    if (across > longest || down > longest) {
      longest = Math.max(across, down);
      step = across >= down ? 1 : terrain.stride;
      start = at;
    }
    if (marks[at] === CROSSING) crosses = true;
    if (at === to || (at === from && swapped === 0)) swapped = at;
  }
  if (longest < 4 && !crosses) return;
  const striped = step === 1 ? STRIPED_COLUMN : STRIPED_ROW;
  const color = pieces[start] & COLOR_BITS;
  const piece = longest >= 5 ? BOMB : (crosses ? WRAPPED : striped) | color;
  const at = chooseCell(board, size, swapped, start + ((longest - 1) >> 1) * step);
  if (at !== 0) earned[earnedCount++] = 256 * at + piece;
}

function hitFrostingBeside({ covers, terrain: { stride } }: Board, at: number): void {
  if (isFrosting(covers[at - stride])) hit(at - stride);
  if (isFrosting(covers[at - 1])) hit(at - 1);
  if (isFrosting(covers[at + 1])) hit(at + 1);
  if (isFrosting(covers[at + stride])) hit(at + stride);
}

/** Queues the hits of every match. `from` and `to` are the swapped cells, or 0. */
export function hitMatches(board: Board, step: number, from: number, to: number): void {
  const { scanner, level } = board.terrain;
  const { found } = scanner;
  const count = scanner.runs(board);
  for (let next = 0; next < count; next++) marks[found[next] >> 2] = found[next] & 3;
  for (let next = 0; next < count; next++) {
    const at = found[next] >> 2;
    if (marks[at] < GROUPED) {
      const size = gather(board, at);
      board.observer?.match(group.subarray(0, size));
      if (size > 3 && step > 0) planSpecial(board, size, from, to);
    }
    hit(at);
    if (level.frosting && step > 0) hitFrostingBeside(board, at);
  }
  for (let next = 0; next < count; next++) marks[found[next] >> 2] = 0;
}

/** Places the specials that `hitMatches` planned, once the blasts of their step are over. */
export function placeSpecials(board: Board): void {
  const { scoring } = board.terrain.level;
  for (let next = 0; next < earnedCount; next++) {
    const at = earned[next] >> 8;
    const piece = earned[next] & 0xff;
    board.pieces[at] = piece;
    board.ids[at] = board.nextId++;
    if (piece === BOMB) board.score += scoring.bomb;
    else board.score += piece >= WRAPPED ? scoring.wrapped : scoring.striped;
    board.observer?.create(at);
  }
  earnedCount = 0;
}
