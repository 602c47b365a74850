import { Random } from '@gridfall/grid-core';
import leetCode from '../../../../../examples/leetcode-board.txt?raw';
import type { Example } from '../../shell/examples';
import type { Setup } from './setup';

function scatter(side: number, colors: number, seed: number): string {
  const random = new Random(seed);
  const line = (): string => Array.from({ length: side }, () => 1 + random.below(colors)).join(' ');
  return Array.from({ length: side }, line).join('\n');
}

function board(name: string, text: string, speed = 1): Example<Setup> {
  return { name, setup: { input: { text }, floating: 'fall' }, moment: 0n, speed };
}

export const EXAMPLES: readonly Example<Setup>[] = [
  board('Cascade', scatter(9, 5, 165)),
  board('LeetCode style', leetCode),
  board('Floating', '1 0 0\n0 0 0\n0 1 1'),
  board('Landslide', scatter(28, 4, 1), 2),
];
