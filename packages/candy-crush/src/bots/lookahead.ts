/**
 * The look-ahead bot plays its most promising swaps out in full, several times each with imagined
 * refills, and judges each outcome together with the best swap that it offers next.
 */
import type { Job } from '@gridfall/grid-core';
import type { Board } from '../engine/board';
import { playSwap } from '../engine/turn';
import { bestRated, rateSwaps } from './greedy';
import { specialsValue, evaluate } from './evaluate';

const CANDIDATES = 8;
const SAMPLES = 4;
/** Once it has imagined so many new candies it tries no further swap. Only vast cascades reach it. */
const MOST_CANDIES = 50_000;
/** How much of the next swap's gain counts. Some of it could be had in any case. */
const FORESIGHT = 0.7;

function outlook(future: Board, scratch: Board): number {
  const value = evaluate(future);
  if (future.ending) return value;
  return value + specialsValue(future) + FORESIGHT * (bestRated(future, scratch).value - value);
}

/** `future` and `scratch` are imaginary boards, and are overwritten. */
export function* foreseenSwap(board: Board, future: Board, scratch: Board): Job<number> {
  const rated = rateSwaps(board, scratch).sort((first, second) => second.value - first.value);
  let best = rated[0].swap;
  let bestTotal = -Infinity;
  let candies = 0;
  for (const { swap } of rated.slice(0, CANDIDATES)) {
    let total = 0;
    for (let sample = 0; sample < SAMPLES; sample++) {
      // Blind to the move limit, so that one playtest gives the true win rate at every limit.
      future.copy(board).movesLeft = 2;
      playSwap(future, swap >> 1, board.terrain.target(swap));
      candies += future.nextId - board.nextId;
      if (candies > MOST_CANDIES) return best;
      total += outlook(future, scratch);
      yield { done: 0 };
    }
    if (total <= bestTotal) continue;
    best = swap;
    bestTotal = total;
  }
  return best;
}
