import type { InputOptions } from '@gridfall/grid-core';
import { option } from '@gridfall/grid-core/internal';

export interface CrushOptions extends InputOptions {
  /**
   * What happens to a board that has candies above empty cells, and no run. They `fall` (the
   * default) and the crushing goes on, or they `stay` and the board comes back as it is.
   */
  readonly floating?: 'fall' | 'stay';
}

export function floatersStay(options: CrushOptions | undefined): boolean {
  return !!options && option(options, 'floating').or('fall').choice(['fall', 'stay']) === 'stay';
}
