/** Pictures in a worker: an image for the canvas, and files, all in the render package's colours. */
import type { Grid, Job } from '@gridfall/grid-core';
import { gifJob, pngJob } from '@gridfall/render';
import type { Frames, GifOptions, Painter, PictureOptions } from '@gridfall/render';
import type { SavedFile } from '../player/timeline';

export const CHART_OPTIONS = { width: 280, height: 230, theme: 'inherit', title: '' } as const;

export function imageOf(painter: Painter, grid: Grid): ImageData {
  return new ImageData(painter.rgba(grid), grid.shape[1], grid.shape[0]);
}

export function cssColors(painter: Painter, count: number): string[] {
  return painter.colors.slice(0, count).map((color) => `rgb(${color.join(' ')})`);
}

export function* pngFile(
  name: string,
  frame: Parameters<typeof pngJob>[0],
  options?: PictureOptions,
): Job<SavedFile> {
  return { name: `${name}.png`, parts: [yield* pngJob(frame, options)] };
}

export function* gifFile(name: string, frames: Frames, options?: GifOptions): Job<SavedFile> {
  return { name: `${name}.gif`, parts: [yield* gifJob(frames, options)] };
}
