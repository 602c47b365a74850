import type { Grid } from '@gridfall/grid-core';
import { readGridBytes, readWholeFile } from '../io/input';
import { Failure } from '../terminal/failure';
import { sniffPicture } from './sniff';

/** Reads `--mask FILE`, a matrix or a PNG, as 1 for a live cell and 0 for a sink. */
export async function readMaskFile(file: string): Promise<Grid> {
  const whole = await readWholeFile(file, 'a mask');
  const kind = sniffPicture(whole.bytes);
  if (kind === 'PNG') return (await import('./png-mask')).pngMask(whole);
  if (kind) throw new Failure(`${whole.name} is a ${kind}. Save the mask as a PNG or a matrix.`);
  const { grid, placeOf } = await readGridBytes(whole);
  const stray = grid.data.findIndex((cell) => cell > 1);
  if (stray < 0) return grid;
  const [row, col] = [Math.floor(stray / grid.shape[1]), stray % grid.shape[1]];
  const place = placeOf(row, col);
  const where = place ? `${place.line}:${place.column}` : ` row ${row}, column ${col}`;
  throw new Failure(
    `${whole.name}:${where}: A mask holds 1 for a live cell and 0 for a sink, not ${grid.data[stray]}.`,
  );
}
