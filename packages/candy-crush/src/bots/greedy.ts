/** The greedy bot judges a move by what it hits at once, before anything falls or comes in. */
import type { Board } from '../engine/board';
import { packMove } from '../engine/layout';
import { pairingOf } from '../engine/legal';
import { ACTIVE } from '../engine/pieces';
import { recallMoves } from '../engine/scan';
import { previewMove } from '../engine/turn';
import { evaluate } from './evaluate';

export interface Judge {
  /** The moves worth trying, packed, lowest on the board first. */
  moves(board: Board): number[];
  evaluate(board: Board): number;
}

export interface Rated {
  readonly move: number;
  readonly value: number;
}

/** A pairing that spends both pieces centres on the cell swapped onto, so its direction matters. */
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

const JUDGE: Judge = { moves: directedMoves, evaluate };

/** Each move and its value. `scratch` is overwritten. */
export function rateMoves(board: Board, scratch: Board, judge = JUDGE): Rated[] {
  return judge.moves(board).map((move) => {
    previewMove(scratch.copy(board), move >> 16, move & 0xffff);
    return { move, value: judge.evaluate(scratch) };
  });
}

/** On a tie the lower move wins: it stirs more of the board. */
export function bestRated(board: Board, scratch: Board, judge = JUDGE): Rated {
  return rateMoves(board, scratch, judge).reduce((best, next) =>
    next.value > best.value ? next : best,
  );
}

export function bestMove(board: Board, scratch: Board, judge = JUDGE): number {
  return bestRated(board, scratch, judge).move;
}
