/** Bots as a playtest runs them. */
import type { Job, Random } from '@gridfall/grid-core';
import { imaginaryBoard, type Board } from '../engine/board';
import type { Terrain } from '../engine/terrain';
import { checkMove } from '../game/moves';
import { bestSwap } from './greedy';
import { foreseenSwap } from './lookahead';
import { viewOf, type Bot } from './view';

/** Rises whenever a built-in bot would choose differently. Playtests of two versions do not add up. */
export const BOTS_VERSION = 1 as number;

export type BotName = 'random' | 'greedy' | 'lookahead';
export const BOT_NAMES: readonly BotName[] = ['random', 'greedy', 'lookahead'];

/** Gives a packed move, or a job that finds one. It reads the real board, and plays only on imaginary ones. */
export type Player = (board: Board) => number | Job<number>;

export function playerOf(bot: BotName | Bot, terrain: Terrain, random: Random): Player {
  if (typeof bot === 'function') return (board) => checkMove(board, bot(viewOf(board, random)));
  const pack = (swap: number): number => ((swap >> 1) << 16) | terrain.target(swap);
  const { scanner } = terrain;
  if (bot === 'random') return (board) => pack(scanner.found[random.below(scanner.swaps(board))]);
  const scratch = imaginaryBoard(terrain, random);
  if (bot === 'greedy') return (board) => pack(bestSwap(board, scratch));
  const future = imaginaryBoard(terrain, random);
  return function* (board) {
    return pack(yield* foreseenSwap(board, future, scratch));
  };
}
