/**
 * The look-ahead bot plays its most promising moves out in full with imagined refills, and judges
 * each outcome together with the best move that it offers next. After each round it drops the worse
 * moves, so that most of its samples go to the close calls.
 */
import type { Job } from '@gridfall/grid-core';
import type { Board } from '../engine/board';
import { playPacked } from '../game/moves';
import { evaluate } from './evaluate';
import { bestRated, directedMoves, rateMoves, type Judge } from './greedy';
import { W } from './values';

/** Once it has imagined so many new candies it stops. Only vast cascades reach it. */
const MOST_CANDIES = 50_000;

const JUDGE: Judge = { moves: directedMoves, evaluate: (board) => evaluate(board, W.LSTORED) };

/** Plays the best next move out too, since a move that is only previewed shows none of its cascade. */
function outlook(future: Board, scratch: Board): number {
  const value = JUDGE.evaluate(future);
  if (future.ending) return value;
  const next = bestRated(future, scratch, JUDGE);
  if (!W.DEEP) return value + W.FORESIGHT * (next.value - value);
  playPacked(future, next.move);
  return value + W.FORESIGHT * (JUDGE.evaluate(future) - value);
}

/** `future` and `scratch` are imaginary boards, and are overwritten. */
export function* lookaheadMove(board: Board, future: Board, scratch: Board): Job<number> {
  let field = rateMoves(board, scratch)
    .sort((first, second) => second.value - first.value)
    .map(({ move }) => ({ move, total: 0 }));
  let candies = 0;
  for (const [count, samples] of W.ROUNDS) {
    field = field.slice(0, count);
    if (field.length === 1) break;
    for (const entry of field) {
      for (let sample = 0; sample < samples; sample++) {
        // Blind to the move limit, so that one playtest gives the true win rate at every limit.
        future.copy(board).movesLeft = 3;
        playPacked(future, entry.move);
        candies += future.nextId - board.nextId;
        if (candies > MOST_CANDIES) return field[0].move;
        entry.total += outlook(future, scratch);
        yield { done: 0 };
      }
    }
    field.sort((first, second) => second.total - first.total);
  }
  return field[0].move;
}
