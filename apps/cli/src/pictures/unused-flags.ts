import { isGridfallError } from '@gridfall/grid-core';
import type { OutputFlags } from '../options';
import { printNote } from '../terminal/messages';

interface Flags extends OutputFlags {
  readonly odometer?: readonly string[];
  readonly slice?: number;
  readonly pictures?: string;
}

async function faultOf(palette: string): Promise<string> {
  try {
    (await import('@gridfall/render')).checkPicture('png', [1, 1], { palette });
    return '';
  } catch (error) {
    if (!isGridfallError(error)) throw error;
    return ` It would be refused: ${error.message}`;
  }
}

/** Notes the picture flags of a command that saves no picture. */
export async function noteUnusedFlags(flags: Flags): Promise<void> {
  const { output = [], odometer = [], slice, pictures, palette, scale, frames } = flags;
  const saves = (ending: RegExp): boolean =>
    [...output, ...odometer].some((file) => ending.test(file));
  if (frames !== undefined && !saves(/\.gif$/i))
    printNote('--frames is not used: no GIF is saved.');
  if (slice !== undefined && !saves(/\.(png|svg)$/i))
    printNote('--slice is not used: only a PNG or an SVG shows one layer.');
  if (pictures !== undefined || saves(/\.(png|svg|gif)$/i)) return;
  if (scale !== undefined) printNote('--scale is not used: no picture is saved.');
  if (palette !== undefined)
    printNote(`--palette is not used: no picture is saved.${await faultOf(palette)}`);
}
