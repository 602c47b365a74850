/** Makes a report's picture, with the flags that every command shares. */
import type { Chunks } from '@gridfall/node';
import { checkPicture, film, gifChunks, pngChunks, svgChunks } from '@gridfall/render';
import type { PictureFormat } from '@gridfall/render';
import type { Report } from '../io/report';
import type { OutputFlags } from '../options';
import { Failure } from '../terminal/failure';

const LOOP_MS = 70;

export function encodePicture(
  format: PictureFormat,
  { picture, grid }: Report,
  flags: OutputFlags,
): Chunks {
  const { scale, palette, frames = picture?.frames } = flags;
  const options = { subject: picture?.subject, scale, palette };
  const still = picture?.still ?? grid;
  if (format === 'gif' && picture?.run) {
    // A gradient ends at the highest colour of the end, which the first frame has yet to reach.
    const colors = picture.subject === 'ant' && palette ? (grid?.data as Uint8Array) : undefined;
    const largest = colors?.reduce((most, color) => Math.max(most, color));
    return gifChunks(film(picture.run, { frames }), {
      ...options,
      frames,
      largest,
      ...(picture.loops && { delay: LOOP_MS, hold: LOOP_MS }),
    });
  }
  if (!still) throw new Failure(`This result cannot be saved as .${format}.`);
  if (format === 'png') return pngChunks(still, options);
  if (format === 'svg') return svgChunks(still, options);
  checkPicture(format, grid?.shape ?? [1, 1], { scale, palette, frames });
  return gifChunks(new Array<typeof still>(frames ?? 1).fill(still), options);
}
