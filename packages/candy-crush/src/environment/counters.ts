/** The numbers that an agent sees beside the board: its moves, and how far each goal has come. */
import type { Board } from '../engine/board';
import { progressOf, targetOf } from '../engine/goals';
import type { Terrain } from '../engine/terrain';

export function counterNames({ goals }: Terrain): string[] {
  return ['moves-left', ...goals.flatMap(({ index }) => [`progress:${index}`, `needed:${index}`])];
}

/** Returns the mean of the goals' progress, from 0 to 1. */
export function writeCounters(board: Board, counters: Float32Array, start: number): number {
  const { goals } = board.terrain;
  counters[start] = board.movesLeft === Infinity ? 0 : board.movesLeft;
  let sum = 0;
  for (let at = 0; at < goals.length; at++) {
    const target = targetOf(board, goals[at]);
    const done = Math.min(target, progressOf(board, goals[at]));
    const share = target === 0 ? 1 : done / target;
    counters[start + 2 * at + 1] = share;
    counters[start + 2 * at + 2] = target - done;
    sum += share;
  }
  return goals.length === 0 ? 0 : sum / goals.length;
}
