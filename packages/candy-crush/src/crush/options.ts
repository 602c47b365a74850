import { GridfallError, type InputOptions } from '@gridfall/grid-core';

export interface CrushOptions extends InputOptions {
  /**
   * What happens to a board that has candies above empty cells, and no run. They `fall` (the
   * default) and the crushing goes on, or they `stay` and the board comes back as it is.
   */
  readonly floating?: 'fall' | 'stay';
}

export function floatersStay(options: CrushOptions | undefined): boolean {
  const floating: unknown = options?.floating ?? 'fall';
  if (floating !== 'fall' && floating !== 'stay') {
    throw new GridfallError('bad-option', "The option floating must be 'fall' or 'stay'.");
  }
  return floating === 'stay';
}
