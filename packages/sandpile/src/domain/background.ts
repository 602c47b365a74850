/** The height of the endless plane's cells, outside the grid that is laid on it. */
import { GridfallError } from '@gridfall/grid-core';
import { option } from '@gridfall/grid-core/internal';

export function neverSettles(why: string): GridfallError {
  return new GridfallError('never-settles', `This pile never settles: ${why}`);
}

export function readBackground(options: { readonly background?: number } | undefined): number {
  const background = option(options, 'background').or(0).whole(0);
  if (background <= 3) return background;
  throw neverSettles('every cell of its background topples. Use a background of 0, 1 or 2.');
}

/** One toppling in an endless line of 3s sets off the whole line. */
export function exploded(): GridfallError {
  return neverSettles('on a background of 3 the toppling spreads for ever. Use 0, 1 or 2.');
}
