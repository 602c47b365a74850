/** The greedy bot judges a swap by what it hits at once, before anything falls or comes in. */
import type { Board } from '../engine/board';
import { previewSwap } from '../engine/turn';
import { evaluate } from './evaluate';

export interface Rated {
  readonly swap: number;
  readonly value: number;
}

/** Each legal swap and its value, lowest on the board first. `scratch` is overwritten. */
export function rateSwaps(board: Board, scratch: Board): Rated[] {
  const { terrain } = board;
  const { scanner } = terrain;
  const rated = [];
  for (let at = scanner.swaps(board) - 1; at >= 0; at--) {
    rated.push({ swap: scanner.found[at], value: 0 });
  }
  for (const entry of rated) {
    previewSwap(scratch.copy(board), entry.swap >> 1, terrain.target(entry.swap));
    entry.value = evaluate(scratch);
  }
  return rated;
}

/** On a tie the lower swap wins: it stirs more of the board. */
export function bestRated(board: Board, scratch: Board): Rated {
  return rateSwaps(board, scratch).reduce((best, next) => (next.value > best.value ? next : best));
}

export function bestSwap(board: Board, scratch: Board): number {
  return bestRated(board, scratch).swap;
}
