import type { Grid } from '@gridfall/grid-core';
import { png, type PictureOptions } from '@gridfall/render';

const SIDE = 256;
const LARGEST_SCALE = 16;

/** A PNG of a small grid, enlarged to fit in 256 pixels unless `scale` is given. */
export function thumbnail(grid: Grid, options: PictureOptions): Uint8Array {
  const fitting = Math.min(LARGEST_SCALE, Math.floor(SIDE / Math.max(...grid.shape)));
  return png(grid, { ...options, scale: options.scale ?? Math.max(1, fitting) });
}
