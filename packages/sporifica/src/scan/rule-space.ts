/**
 * The rules of left and right turns. Swapping L and R mirrors a walk, so only rules that start
 * with L count. A rule that repeats a shorter one, such as LRLR, walks just as that one does.
 */
import type { Random } from '@gridfall/grid-core';

export function isRepeat(rule: string): boolean {
  return (rule + rule).indexOf(rule, 1) < rule.length;
}

/** The rules in alphabetical order, repeats included, from 0 to 2^(colors-1) - 1. */
export function ruleAt(colors: number, index: number): string {
  return index.toString(2).padStart(colors, '0').replaceAll('0', 'L').replaceAll('1', 'R');
}

/** How many rules count. Above 2^53 the number is rounded. */
export function countRules(colors: number): number {
  let count = 2 ** (colors - 1);
  for (let shorter = 1; shorter < colors; shorter++) {
    if (colors % shorter === 0) count -= countRules(shorter);
  }
  return count;
}

/** `count` different rules, each as likely as any other, in alphabetical order. */
export function sampleRules(colors: number, count: number, random: Random): string[] {
  const rules = new Set<string>();
  const letters = new Array<string>(colors).fill('L');
  while (rules.size < count) {
    for (let color = 1; color < colors; color++) letters[color] = 'LR'[random.uint32() >>> 31];
    const rule = letters.join('');
    if (!isRepeat(rule)) rules.add(rule);
  }
  return [...rules].sort();
}

/** `count` items of a list, in the list's order. */
export function sampleList(list: readonly string[], count: number, random: Random): string[] {
  let wanted = count;
  return list.filter((_, index) => random.below(list.length - index) < wanted && wanted-- > 0);
}
