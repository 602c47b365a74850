/** Paints hexagons and triangles as pixels, which the encoders then take as a grid. */
import { boxOf, boxUnion, type Box, type Grid } from '@gridfall/grid-core';
import { inRows, type Work } from '@gridfall/grid-core/internal';
import { MAX_COLORS } from '../color/palettes';
import { toHex } from '../color/rgb';
import { makeShader, type Shader } from '../color/shader';
import { otherShape, type OpenFrame } from './frame';
import type { PictureOptions, PictureSize } from './size';
import { CARRIER_COLOR, drawAnt } from './shapes';
import { tilingOf } from './tiling';

export const PAPER = '#ffffff';
/** A view is not cropped to less than its width over this. */
const THINNEST = 16;

/** The rectangle to show. On the endless plane, a slanted grid's bare corners are left out. */
export function viewOf(
  { grid, background, tile, ants = [] }: OpenFrame,
  { lattice }: PictureOptions,
): Box {
  const tiling = tilingOf(lattice);
  const [rows, cols] = grid.shape;
  let used: Box | undefined;
  for (
    let row = 0;
    lattice === 'triangular' && background !== undefined && !tile && row < rows;
    row++
  ) {
    let [first, last] = [0, cols - 1];
    while (first <= last && Number(grid.data[row * cols + first]) === background) first++;
    while (last > first && Number(grid.data[row * cols + last]) === background) last--;
    const bounds = tiling.boundsOf(boxOf([1, last - first + 1], [row, first]));
    if (first <= last) used = boxUnion(used ?? bounds, bounds);
  }
  for (const { position } of ants)
    used &&= boxUnion(used, tiling.boundsOf(boxOf([1, 1], position)));
  const whole = tiling.boundsOf(boxOf(grid.shape));
  // A lone row of cells keeps the ground above and below it.
  return used && THINNEST * used.rows < used.cols
    ? { ...used, top: whole.top, rows: whole.rows }
    : (used ?? whole);
}

/** The colour index of the plane around a frame's grid, if it lies on a level one. */
export function indexOutside(
  { outside, background = outside, tile }: OpenFrame,
  shader: Shader,
): number | undefined {
  if (background === undefined || tile) return undefined;
  const index = new Uint8Array(1);
  shader.shade({ shape: [1, 1], data: Float64Array.of(background) }, 0, index);
  return index[0];
}

export interface LatticePainter {
  /** With which to encode the grids of pixels. */
  readonly options: PictureOptions;
  draw(frame: OpenFrame): Work<Grid>;
}

/** The colours are settled by the first frame. */
export function* latticePainter(
  first: OpenFrame,
  view: Box,
  { scale, width, height }: PictureSize,
  options: PictureOptions,
): Work<LatticePainter> {
  const tiling = tilingOf(options.lattice);
  const shader = yield* makeShader(first.grid, options);
  const paper = Math.min(shader.colors.length, MAX_COLORS - 2);

  function* draw(frame: OpenFrame): Work<Grid> {
    const { grid } = frame;
    const [rows, cols] = grid.shape;
    if (String(grid.shape) !== String(first.grid.shape))
      throw otherShape(grid.shape, first.grid.shape);
    const cells = new Uint8Array(rows * cols);
    yield* inRows(rows, cols, (row, from, to) =>
      shader.shade(grid, row * cols + from, cells.subarray(row * cols + from, row * cols + to)),
    );
    const outside = indexOutside(frame, shader) ?? paper;
    const data = new Uint8Array(width * height);
    yield* inRows(height, width, (y, x, end) => {
      for (; x < end; x++) {
        const [row, col] = tiling.cellAt(
          view.left + (x + 0.5) / scale,
          view.top + (y + 0.5) / scale,
        );
        const isInside = row >= 0 && row < rows && col >= 0 && col < cols;
        data[y * width + x] = isInside ? Math.min(cells[row * cols + col], paper - 1) : outside;
      }
    });
    for (const { position, angle } of frame.ants ?? []) {
      const [x, y] = tiling.centerOf(position);
      const [left, top] = [x - view.left, y - view.top].map((middle) =>
        Math.max(0, Math.round((middle - 0.5) * scale)),
      );
      for (let line = 0; line < scale && top + line < height; line++) {
        const start = (top + line) * width;
        drawAnt(
          angle,
          scale,
          line,
          data.subarray(start + left, start + Math.min(width, left + scale)),
          paper + 1,
          tiling,
        );
      }
    }
    return { shape: [height, width], data };
  }
  const palette = [...shader.colors.slice(0, paper).map(toHex), PAPER, toHex(CARRIER_COLOR)];
  return { options: { subject: 'ant', palette, scale: 1 }, draw };
}
