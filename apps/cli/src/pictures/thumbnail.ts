import type { Grid } from '@gridfall/grid-core';
import { png } from '@gridfall/render';
import type { Frame } from '../io/report';
import type { OutputFlags } from '../options';

const SIDE = 256;
const LARGEST_SCALE = 16;

/** A cell for each square of `step` cells: its first that is not 0, so that a thin trail stays whole. */
function shrink({ shape: [rows, cols], data }: Grid, step: number): Grid {
  const shape = [Math.ceil(rows / step), Math.ceil(cols / step)] as const;
  const cells = new Uint8Array(shape[0] * shape[1]);
  for (let row = 0; row < rows; row++) {
    const start = Math.floor(row / step) * shape[1];
    for (let col = 0; col < cols; col++) {
      cells[start + Math.floor(col / step)] ||= Number(data[row * cols + col]);
    }
  }
  return { shape, data: cells };
}

/** A PNG of an ant's trail, at most 256 pixels a side unless `scale` is given. */
export function thumbnail(
  frame: Frame,
  { scale, palette }: Pick<OutputFlags, 'scale' | 'palette'> = {},
): Uint8Array {
  const options = { subject: 'ant', scale, palette } as const;
  if (scale !== undefined) return png(frame, options);
  const side = Math.max(...frame.grid.shape);
  if (side > SIDE) return png(shrink(frame.grid, Math.ceil(side / SIDE)), { ...options, scale: 1 });
  return png(frame, { ...options, scale: Math.min(LARGEST_SCALE, Math.floor(SIDE / side)) });
}
