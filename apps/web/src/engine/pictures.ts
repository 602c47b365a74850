/** Pictures in a worker: an image for the canvas, and files, all in the render package's colours. */
import type { Grid, Job, Progress } from '@gridfall/grid-core';
import { gifJob, pngJob, type FrameInput, type GifOptions } from '@gridfall/render';
import type { Painter, PictureOptions } from '@gridfall/render';
import type { SavedFile } from '../player/timeline';
import { overlap, type Box } from '../stage/scene';

/** A GIF of a long run has about this many frames. */
export const GIF_FRAMES = 100;

export const CHART_OPTIONS = { width: 280, height: 230, theme: 'inherit', title: '' } as const;

export function imageOf(painter: Painter, grid: Grid): ImageData {
  return new ImageData(painter.rgba(grid), grid.shape[1], grid.shape[0]);
}

export function cssColors(painter: Painter, count: number): string[] {
  return painter.colors.slice(0, count).map((color) => `rgb(${color.join(' ')})`);
}

/** The cells of the box `to`, from a grid that lies at `from`. Those it lacks are `fill`. */
export function reframe({ data }: Grid, from: Box, to: Box, fill = 0): Grid {
  const count = to.rows * to.cols;
  const cells = Array.isArray(data)
    ? new Array<bigint>(count).fill(BigInt(fill))
    : new (data.constructor as typeof Float64Array)(count).fill(fill);
  const { top, left, rows, cols } = overlap(from, to);
  for (let row = top; row < top + rows; row++) {
    const source = (row - from.top) * from.cols + left - from.left;
    const target = (row - to.top) * to.cols + left - to.left;
    for (let col = 0; col < cols; col++) cells[target + col] = data[source + col];
  }
  return { shape: [to.rows, to.cols], data: cells };
}

/** Evenly spaced moments from 0 to `last`: all of them, if they are few. */
export function spread(last: bigint): bigint[] {
  const gaps = last < GIF_FRAMES ? Number(last) : GIF_FRAMES;
  return Array.from({ length: gaps + 1 }, (_, at) => (last * BigInt(at)) / BigInt(gaps || 1));
}

export function* pngFile(name: string, frame: FrameInput, options: PictureOptions): Job<SavedFile> {
  return { name: `${name}.png`, parts: [yield* pngJob(frame, options)] };
}

/** Films `frameAt` each of the moments, slowly if they are few. */
export function* gifFile<At>(
  name: string,
  moments: readonly At[],
  frameAt: (moment: At) => Job<FrameInput>,
  options: GifOptions,
): Job<SavedFile> {
  function* frames(): Generator<FrameInput | Progress> {
    for (const moment of moments) yield yield* frameAt(moment);
  }
  const delay = Math.min(Math.max(Math.round(6000 / moments.length), 60), 600);
  const film = gifJob(frames(), { delay, frames: moments.length, ...options });
  return { name: `${name}.gif`, parts: [yield* film] };
}
