/** Turns an image with a pixel a cell into one of small hexagons or triangles. */
import type { Box } from '@gridfall/grid-core';
import type { Tiling } from '@gridfall/render';

/** Every tiling repeats after two columns. A line asks it at this many places in those. */
const PLACES = 64;

/**
 * Fills `into` with an area of the stage. The time goes with its pixels, however many cells there are.
 *
 * @param box - Where the cells of `image` lie.
 */
export function sampleTiles(
  tiling: Tiling,
  image: ImageData,
  box: Box,
  area: Box,
  into: ImageData,
): void {
  const { width, height } = into;
  const [colors, pixels] = [new Uint32Array(image.data.buffer), new Uint32Array(into.data.buffer)];
  const [rowStarts, firstCols] = [new Int32Array(PLACES), new Int32Array(PLACES)];
  const start = 2 * Math.floor(area.left / 2);
  const step = ((area.cols / width) * PLACES) / 2;
  const first = ((area.left - start) * PLACES) / 2 + step / 2;
  const [rows, cols] = [box.rows | 0, box.cols | 0];
  for (let line = 0; line < height; line++) {
    const y = area.top + ((line + 0.5) * area.rows) / height;
    for (let place = 0; place < PLACES; place++) {
      const cell = tiling.cellAt(start + (2 * place + 1) / PLACES, y);
      const row = cell[0] - box.top;
      rowStarts[place] = row >= 0 && row < rows ? row * cols : -1;
      firstCols[place] = cell[1] - box.left;
    }
    for (let x = 0, pixel = line * width; x < width; x++, pixel++) {
      const along = (first + x * step) | 0;
      const rowStart = rowStarts[along % PLACES];
      const col = firstCols[along % PLACES] + 2 * ((along / PLACES) | 0);
      pixels[pixel] = rowStart >= 0 && col >= 0 && col < cols ? colors[rowStart + col] : 0;
    }
  }
}
