/** Golly has only cells, so the ant is a cell value: one for each colour, state and heading. */
import { GridfallError } from '@gridfall/grid-core';
import type { Rule } from '../rule';

const MAX_VALUES = 255;

export function countValues({ colors, states }: Rule): number {
  return colors * (1 + 4 * states);
}

export function checkFitsGolly(rule: Rule): void {
  if (countValues(rule) <= MAX_VALUES) return;
  throw new GridfallError(
    'limit',
    `Golly would need ${countValues(rule)} cell values for this rule, and has ${MAX_VALUES}. ` +
      'Save the plane in another format.',
  );
}

export function antValue(rule: Rule, color: number, state: number, heading: number): number {
  return rule.colors + 4 * (rule.states * color + state) + heading;
}

export function antOf(
  rule: Rule,
  value: number,
): { color: number; state: number; heading: number } {
  const pair = (value - rule.colors) >> 2;
  const heading = (value - rule.colors) & 3;
  return { color: Math.floor(pair / rule.states), state: pair % rule.states, heading };
}
