/** The blocks of a GIF, and what its viewer is showing so far. */
import { GridfallError, type Grid, type Job, type Shape } from '@gridfall/grid-core';
import { shaderJob, SLICE, type Shader } from '../color/shader';
import type { CarrierMark, OpenFrame } from '../picture/frame';
import { Raster } from '../picture/raster';
import { drawsShapes } from '../picture/shapes';
import type { PictureOptions, PictureSize } from '../picture/size';
import { ascii, join } from './bytes';
import { Lzw } from './lzw';

export const TRAILER = 0x3b;
const IMAGE = 0x2c;
const HAS_COLOR_TABLE = 0xf0;
const KEEP_FRAME = 1 << 2;

/** Cells from `top` and `left` up to, but not including, `bottom` and `right`. */
interface Box {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** Pauses, with nothing to report, every few milliseconds. */
type Work<Result> = Generator<void, Result, void>;

function shorts(...values: number[]): number[] {
  return values.flatMap((value) => [value & 0xff, value >> 8]);
}

export function frameDelay(milliseconds: number): Uint8Array {
  return Uint8Array.of(0x21, 0xf9, 4, KEEP_FRAME, ...shorts(Math.round(milliseconds / 10)), 0, 0);
}

function include(box: Box, row: number, col: number): void {
  box.top = Math.min(box.top, row);
  box.left = Math.min(box.left, col);
  box.bottom = Math.max(box.bottom, row + 1);
  box.right = Math.max(box.right, col + 1);
}

export class Film {
  readonly size: PictureSize;
  private readonly shape: Shape;
  private readonly shader: Shader;
  private readonly raster: Raster;
  private readonly depth: number;
  /** The colour index of each cell on show. At first it is one that no cell can have. */
  private readonly shown: Uint8Array;
  private carrier?: CarrierMark;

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
  *add({ grid, carrier }: OpenFrame): Work<Uint8Array> {
    if (grid.shape[0] !== this.shape[0] || grid.shape[1] !== this.shape[1]) {
      const shapes = `A frame is ${grid.shape.join('x')}, but the first is ${this.shape.join('x')}.`;
      throw new GridfallError('bad-shape', `${shapes} Give all frames one shape.`);
    }
    const box = yield* this.update(grid);
    for (const mark of [this.carrier, carrier]) if (mark) include(box, ...mark.position);
    this.carrier = carrier;
    if (box.bottom === 0) include(box, 0, 0);
    return yield* this.draw(box);
  }

  private *update(grid: Grid): Work<Box> {
    const [rows, cols] = this.shape;
    const box = { top: rows, left: cols, bottom: 0, right: 0 };
    const cells = new Uint8Array(cols);
    const rowsASlice = Math.ceil(SLICE / cols);
    for (let row = 0; row < rows; row++) {
      this.shader.shade(grid, row * cols, cells);
      this.updateRow(row, cells, box);
      if ((row + 1) % rowsASlice === 0) yield;
    }
    return box;
  }

  private updateRow(row: number, cells: Uint8Array, box: Box): void {
    const shown = this.shown.subarray(row * cells.length, (row + 1) * cells.length);
    let [first, last] = [0, cells.length - 1];
    while (first <= last && cells[first] === shown[first]) first++;
    if (first > last) return;
    while (cells[last] === shown[last]) last--;
    include(box, row, first);
    include(box, row, last);
    shown.set(cells);
  }

  private *draw({ top, left, bottom, right }: Box): Work<Uint8Array> {
    const { raster, shown } = this;
    const { scale } = this.size;
    const cols = this.shape[1];
    const pixels = new Uint8Array((right - left) * scale);
    const linesASlice = Math.ceil(SLICE / pixels.length);
    const lzw = new Lzw(this.depth);
    for (let row = top, lines = 0; row < bottom; row++) {
      const cells = shown.subarray(row * cols + left, row * cols + right);
      const here = this.carrier?.position[0] === row ? this.carrier : undefined;
      for (let line = 0; line < scale; line++) {
        if (line === 0 || !raster.isFlat(here)) raster.draw(cells, line, pixels, here, left);
        lzw.push(pixels);
        if (++lines % linesASlice === 0) yield;
      }
    }
    const place = shorts(...[left, top, right - left, bottom - top].map((cells) => cells * scale));
    return join([Uint8Array.of(IMAGE, ...place, 0), lzw.finish()]);
  }
}

export function* filmJob(first: Grid, size: PictureSize, options: PictureOptions): Job<Film> {
  const shader = yield* shaderJob(first, options);
  const { scale } = size;
  const hasShapes = drawsShapes(shader.subject, scale, options);
  const raster = new Raster(shader.colors, { scale, hasShapes, hasCarrier: true });
  return new Film(first.shape, size, shader, raster);
}
