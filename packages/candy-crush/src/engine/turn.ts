/** A turn: the swap, then steps of hits and falls until nothing happens, then the verdict. */
import { GridfallError } from '@gridfall/grid-core';
import { MAX_SIDE } from '../level/types';
import type { Board } from './board';
import { settle } from './gravity';
import { hit, resolveHits } from './hits';
import { hitMatches, placeSpecials } from './matches';
import { firePairing } from './pairings';
import { ARMED, BOMB, INGREDIENT } from './pieces';
import { calmNewCandies } from './refill';
import { isPairing } from './scan';
import { shuffle } from './shuffle';

/**
 * With few colours a cascade may feed itself for ever. So from this step on nothing comes in until
 * the board is still. Then no old candy can move, and the new ones take colours that make no run.
 */
const CALM_STEP = 30;

const disturbed = /* @__PURE__ */ new Uint8Array(MAX_SIDE);

function hitArmed(board: Board): void {
  const { pieces } = board;
  for (let at = 0; at < pieces.length; at++) if (pieces[at] >= ARMED && pieces[at] < BOMB) hit(at);
  board.armed = 0;
}

/** Takes the ingredients off the exits. Another is due for each while the goal needs more. */
function takeIngredients(board: Board, step: number): boolean {
  const { exits, colOf, level, ingredientTarget } = board.terrain;
  const before = board.ingredientsOut;
  for (const at of exits) {
    if (board.pieces[at] !== INGREDIENT) continue;
    board.observer?.exit(at);
    board.pieces[at] = 0;
    disturbed[colOf[at]] = 1;
    board.ingredientsOut++;
    if (step > 0) board.score += level.scoring.ingredient;
    if (board.ingredientsMade >= ingredientTarget) continue;
    board.ingredientsMade++;
    board.ingredientsDue++;
  }
  return board.ingredientsOut > before;
}

/** A step up to its fall. Returns whether anything happened. */
function strike(board: Board, step: number, from: number, to: number): boolean {
  hitMatches(board, step, from, to);
  const struck = resolveHits(board, step, disturbed);
  placeSpecials(board);
  return (board.ingredientsMade > 0 && takeIngredients(board, step)) || struck;
}

function refillCalmly(board: Board): void {
  const firstId = board.nextId;
  settle(board, disturbed.fill(1, 0, board.terrain.cols));
  calmNewCandies(board, firstId);
}

/** Plays steps until the board is still. Unless `scored`, runs vanish and nothing else happens. */
export function cascade(board: Board, scored: boolean, from = 0, to = 0): void {
  let refillWaits = false;
  for (let step = 1; ; step++) {
    const struck = strike(board, scored ? step : 0, from, to);
    if (struck) settle(board, disturbed, step < CALM_STEP);
    else if (refillWaits) refillCalmly(board);
    else return;
    refillWaits = struck && step >= CALM_STEP;
    board.observer?.endStep();
    if (board.armed > 0) hitArmed(board);
    from = to = 0;
  }
}

/** Ends the game, or sees to it that there is a move. */
export function conclude(board: Board): void {
  const { level, scanner } = board.terrain;
  if (board.goalsMet()) {
    board.ending = 'goals-met';
    board.score += board.movesLeft * level.scoring.spareMove;
  } else if (board.movesLeft === 0) board.ending = 'out-of-moves';
  else board.ending = scanner.swaps(board) > 0 || shuffle(board) ? undefined : 'dead-board';
  if (board.score > Number.MAX_SAFE_INTEGER) {
    throw new GridfallError('limit', 'The score has passed 2^53-1. Lower the level’s scoring.');
  }
}

function beginSwap(board: Board, from: number, to: number): void {
  board.observer?.swap(from, to);
  board.exchange(from, to);
  board.observer?.endStep();
  if (isPairing(board.pieces[from], board.pieces[to])) firePairing(board, from, to);
}

/** Swaps two movable neighbours, legal or not, and plays out all that follows. */
export function playSwap(board: Board, from: number, to: number, cost = 1): void {
  board.movesLeft -= cost;
  beginSwap(board, from, to);
  cascade(board, true, from, to);
  conclude(board);
}

/** Plays only what a swap hits at once, before anything falls. The board is left in mid-turn. */
export function previewSwap(board: Board, from: number, to: number): void {
  beginSwap(board, from, to);
  strike(board, 1, from, to);
  for (let col = 0; col < board.terrain.cols; col++) disturbed[col] = 0;
}
