import type { Grid, Shape } from '@gridfall/grid-core';
import { readMask } from '@gridfall/node';
import type { DomainOptions } from '@gridfall/sandpile';
import { printNotes, readWholeFile } from '../io/input';
import { Failure, toFailure } from '../terminal/failure';
import { withBar } from '../terminal/run-job';
import type { DomainFlags } from './flags';

export interface PileDomain extends DomainOptions {
  readonly mask?: Grid;
}

async function readMaskFile(file: string): Promise<Grid> {
  const whole = await readWholeFile(file, 'a mask');
  const { grid, notes } = await withBar('Reading', (onProgress) =>
    readMask(whole, { onProgress }),
  ).catch((error: unknown) => {
    throw toFailure(error, whole.name);
  });
  printNotes(whole.name, notes);
  return grid;
}

/** The library's options for `--mask` and `--topology`, on a pile of this shape. */
export async function readDomain(
  { mask: file, topology }: DomainFlags,
  shape: Shape,
): Promise<PileDomain> {
  if (file === undefined) return { topology };
  const mask = await readMaskFile(file);
  if (mask.shape[0] !== shape[0] || mask.shape[1] !== shape[1]) {
    const shapes = `The mask is ${mask.shape.join('x')}, but the pile is ${shape.join('x')}`;
    throw new Failure(`${file}: ${shapes} (rows x columns). Give a mask of the same shape.`);
  }
  return { mask, topology };
}
