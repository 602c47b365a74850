import type { Cell } from '@gridfall/candy-crush';
import type { Grid } from '@gridfall/grid-core';

/** The values that the subject `candy` draws as other than a candy. */
const [BOMB, WALL, FROSTING, INGREDIENT] = [-1, -2, -3, -4];

function valueOf({ terrain, frosting, candy }: Cell): number {
  if (terrain === 'wall') return WALL;
  if (frosting > 0) return FROSTING;
  if (candy?.kind === 'bomb') return BOMB;
  return candy?.kind === 'ingredient' ? INGREDIENT : (candy?.color ?? 0);
}

/** A game's cells as a grid to draw. */
export function gridToDraw(cells: readonly (readonly Cell[])[]): Grid {
  return { shape: [cells.length, cells[0].length], data: Int32Array.from(cells.flat(), valueOf) };
}

/** Whether a text is what `candy play --json` prints. */
export function isGameReport(text: string): boolean {
  return /^\s*\{\s*"grid"/.test(text) && text.includes('"movesLeft"') && text.includes('"terrain"');
}
