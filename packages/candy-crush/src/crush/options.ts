import type { InputOptions } from '@gridfall/grid-core';
import { option, readOptions } from '@gridfall/grid-core/internal';

export interface CrushOptions extends InputOptions {
  /**
   * What happens to a board that has candies above empty cells, and no run. They `fall` (the
   * default) and the crushing goes on, or they `stay` and the board comes back as it is.
   */
  readonly floating?: 'fall' | 'stay';
}

const CRUSH_KEYS = { floating: ['fall', 'stay'], shape: 1 } as const;

export function floatersStay(options: CrushOptions | undefined): boolean {
  if (!options) return false;
  const floating = option(readOptions('crush', options, CRUSH_KEYS), 'floating');
  return floating.or('fall').choice(CRUSH_KEYS.floating) === 'stay';
}
