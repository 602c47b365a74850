import { GridfallError, type Grid } from '@gridfall/grid-core';
import { readGridJob, type Note } from '@gridfall/grid-core/formats';
import { readWhole, type NamedBytes } from '../files/read';
import { checkRunOptions, runJobAsync, type RunOptions } from '../run-job';

export interface MaskFile {
  /** 1 for a live cell, and 0 for a sink. */
  readonly grid: Grid;
  /** What the reader skipped in a matrix. */
  readonly notes: readonly Note[];
}

/**
 * Reads a sandpile's mask: a matrix of 1 and 0 in any form, or a PNG, whose light pixels are live.
 *
 * @throws `FileError`; `bad-cell` for another value; `bad-file` for a damaged or all-dark PNG; `limit`
 * past 4096×4096 pixels.
 * @example
 * const { grid: mask } = await readMask('heart.png');
 * const pile = identity(mask.shape, { mask });
 */
export async function readMask(
  file: string | NamedBytes,
  options: RunOptions = {},
): Promise<MaskFile> {
  checkRunOptions(options);
  const { bytes } = await readWhole(file, 'a mask');
  if (String.fromCharCode(...bytes.subarray(0, 4)) === '\x89PNG') {
    // The decoder takes longer to load than most commands take to run.
    return { grid: await (await import('./png-mask')).pngMask(bytes, options), notes: [] };
  }
  const { grid, notes, placeOf } = await runJobAsync(readGridJob(bytes), options);
  const stray = grid.data.findIndex((cell) => cell > 1);
  if (stray < 0) return { grid, notes };
  const [row, col] = [Math.floor(stray / grid.shape[1]), stray % grid.shape[1]];
  const place = placeOf(row, col);
  const remedy = /^[01]+$/.test(String(grid.data[stray])) ? ' Put spaces between the cells.' : '';
  const reason = `A mask holds 1 for a live cell and 0 for a sink, not ${grid.data[stray]}.${remedy}`;
  throw new GridfallError(
    'bad-cell',
    place ? reason : `Row ${row}, column ${col}: ${reason}`,
    place,
  );
}
