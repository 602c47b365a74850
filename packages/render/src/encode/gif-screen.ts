/** The blocks of a GIF, and what its viewer is showing so far. */
import { boxOf, boxUnion } from '@gridfall/grid-core';
import type { Box, Grid, Shape } from '@gridfall/grid-core';
import { SLICE, type Work } from '@gridfall/grid-core/internal';
import { makeShader, type Shader } from '../color/shader';
import { antsByRow, otherShape, type AntMark, type OpenFrame } from '../picture/frame';
import { Raster } from '../picture/raster';
import { drawsShapes } from '../picture/shapes';
import type { PictureOptions, PictureSize } from '../picture/size';
import { ascii, join } from './bytes';
import { Lzw } from './lzw';

export const TRAILER = 0x3b;
const IMAGE = 0x2c;
const HAS_COLOR_TABLE = 0xf0;
const KEEP_FRAME = 1 << 2;

function shorts(...values: number[]): number[] {
  return values.flatMap((value) => [value & 0xff, value >> 8]);
}

export function frameDelay(milliseconds: number): Uint8Array {
  return Uint8Array.of(0x21, 0xf9, 4, KEEP_FRAME, ...shorts(Math.round(milliseconds / 10)), 0, 0);
}

export class GifScreen {
  readonly size: PictureSize;
  private readonly shape: Shape;
  private readonly shader: Shader;
  private readonly raster: Raster;
  private readonly depth: number;
  /** The colour index of each cell on show. At first it is one that no cell can have. */
  private readonly shown: Uint8Array;
  private ants: readonly AntMark[] = [];
  /** The cells that the frame being added has changed. */
  private changed?: Box;

  constructor([rows, cols]: Shape, size: PictureSize, shader: Shader, raster: Raster) {
    this.shape = [rows, cols];
    this.size = size;
    this.shader = shader;
    this.raster = raster;
    this.depth = Math.max(2, Math.ceil(Math.log2(raster.colors.length)));
    this.shown = new Uint8Array(rows * cols).fill(0xff);
  }

  header(): Uint8Array {
    const { width, height } = this.size;
    const table = new Uint8Array(3 << this.depth);
    table.set(this.raster.colors.flat());
    return join([
      ascii('GIF89a'),
      Uint8Array.of(...shorts(width, height), HAS_COLOR_TABLE | (this.depth - 1), 0, 0),
      table,
      Uint8Array.of(0x21, 0xff, 11, ...ascii('NETSCAPE2.0'), 3, 1, 0, 0, 0),
    ]);
  }

  /** The image block that turns what is on show into `frame`. */
  *add({ grid, ants = [] }: OpenFrame): Work<Uint8Array> {
    if (grid.shape[0] !== this.shape[0] || grid.shape[1] !== this.shape[1])
      throw otherShape(grid.shape, this.shape);
    this.changed = undefined;
    yield* this.update(grid);
    for (const mark of [...this.ants, ...ants]) this.include(boxOf([1, 1], mark.position));
    this.ants = ants;
    return yield* this.draw((this.changed as Box | undefined) ?? boxOf([1, 1]));
  }

  private include(box: Box): void {
    this.changed = boxUnion(this.changed ?? box, box);
  }

  private *update(grid: Grid): Work<void> {
    const [rows, cols] = this.shape;
    const cells = new Uint8Array(cols);
    const rowsASlice = Math.ceil(SLICE / cols);
    for (let row = 0; row < rows; row++) {
      this.shader.shade(grid, row * cols, cells);
      this.updateRow(row, cells);
      if ((row + 1) % rowsASlice === 0) yield;
    }
  }

  private updateRow(row: number, cells: Uint8Array): void {
    const shown = this.shown.subarray(row * cells.length, (row + 1) * cells.length);
    let [first, last] = [0, cells.length - 1];
    while (first <= last && cells[first] === shown[first]) first++;
    if (first > last) return;
    while (cells[last] === shown[last]) last--;
    this.include(boxOf([1, last - first + 1], [row, first]));
    shown.set(cells);
  }

  private *draw(box: Box): Work<Uint8Array> {
    const { top, left } = box;
    const [bottom, right] = [top + box.rows, left + box.cols];
    const { raster, shown } = this;
    const { scale } = this.size;
    const cols = this.shape[1];
    const pixels = new Uint8Array(box.cols * scale);
    const linesASlice = Math.ceil(SLICE / pixels.length);
    const antRows = antsByRow(this.ants);
    const lzw = new Lzw(this.depth);
    for (let row = top, lines = 0; row < bottom; row++) {
      const cells = shown.subarray(row * cols + left, row * cols + right);
      const here = antRows.get(row);
      for (let line = 0; line < scale; line++) {
        if (line === 0 || !raster.isFlat(here)) raster.draw(cells, line, pixels, here, left);
        lzw.push(pixels);
        if (++lines % linesASlice === 0) yield;
      }
    }
    const place = shorts(...[left, top, box.cols, box.rows].map((cells) => cells * scale));
    return join([Uint8Array.of(IMAGE, ...place, 0), lzw.finish()]);
  }
}

export function* openScreen(
  first: Grid,
  size: PictureSize,
  options: PictureOptions,
): Work<GifScreen> {
  const shader = yield* makeShader(first, options);
  const { scale } = size;
  const hasShapes = drawsShapes(shader.subject, scale, options);
  const raster = new Raster(shader.colors, { scale, hasShapes, hasCarrier: true });
  return new GifScreen(first.shape, size, shader, raster);
}
