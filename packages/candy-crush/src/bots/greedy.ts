/** The greedy bot judges a move by what it hits at once, before anything falls or comes in. */
import type { Board } from '../engine/board';
import { packMove } from '../engine/layout';
import { pairingOf } from '../engine/legal';
import { ACTIVE } from '../engine/pieces';
import { recallMoves } from '../engine/scan';
import { previewMove } from '../engine/turn';
import { evaluate, WIN } from './evaluate';

export interface Judge {
  /** The moves worth trying, packed, lowest on the board first. */
  moves(board: Board): number[];
  evaluate(board: Board): number;
}

export interface Rated {
  readonly move: number;
  readonly value: number;
}

/**
 * A swap's direction matters if its pairing spends both pieces, and so centres on the cell swapped
 * onto, or if it fits either way round, and so belongs to the piece that is dragged.
 */
export function directedMoves(board: Board): number[] {
  const { terrain, pieces } = board;
  const { found } = terrain.scanner;
  const moves = [];
  for (let at = recallMoves(board) - 1; at >= 0; at--) {
    const from = found[at] >> 2;
    const to = terrain.target(found[at]);
    moves.push(packMove(from, to));
    if (from === to || ((pieces[from] | pieces[to]) & ACTIVE) === 0) continue;
    const pairing = pairingOf(board, pieces[from], pieces[to]);
    if (
      pairing &&
      (pairing.spendsBoth ||
        pairingOf(board, pieces[to], pieces[from])?.isFirsts === pairing.isFirsts)
    ) {
      moves.push(packMove(to, from));
    }
  }
  return moves;
}

const JUDGE: Judge = { moves: directedMoves, evaluate: (board) => evaluate(board, 0.5, WIN) };

function valueOf(move: number, board: Board, scratch: Board, judge: Judge): number {
  previewMove(scratch.copy(board), move >> 16, move & 0xffff);
  return judge.evaluate(scratch);
}

/** Each move and its value, the best first. `scratch` is overwritten. */
export function rateMoves(board: Board, scratch: Board, judge = JUDGE): Rated[] {
  return judge
    .moves(board)
    .map((move) => ({ move, value: valueOf(move, board, scratch, judge) }))
    .sort((first, second) => second.value - first.value);
}

/** On a tie the lower move wins: it stirs more of the board. */
export function bestRated(board: Board, scratch: Board, judge = JUDGE): Rated {
  let best = 0;
  let most = -Infinity;
  for (const move of judge.moves(board)) {
    const value = valueOf(move, board, scratch, judge);
    if (value <= most) continue;
    best = move;
    most = value;
  }
  return { move: best, value: most };
}

export function bestMove(board: Board, scratch: Board, judge = JUDGE): number {
  return bestRated(board, scratch, judge).move;
}
