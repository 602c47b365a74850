import type { Grid, Shape } from '@gridfall/grid-core';
import type { DomainOptions } from '@gridfall/sandpile';
import { Failure } from '../terminal/failure';
import type { DomainFlags } from './domain-options';

export interface PileDomain extends DomainOptions {
  readonly mask?: Grid;
}

/** The library's options for `--mask` and `--topology`, on a pile of this shape. */
export async function readDomain(
  { mask: file, topology }: DomainFlags,
  shape: Shape,
): Promise<PileDomain> {
  if (file === undefined) return { topology };
  const mask = await (await import('../pictures/mask')).readMaskFile(file);
  if (mask.shape[0] !== shape[0] || mask.shape[1] !== shape[1]) {
    const shapes = `The mask is ${mask.shape.join('x')}, but the pile is ${shape.join('x')}`;
    throw new Failure(`${file}: ${shapes} (rows x columns). Give a mask of the same shape.`);
  }
  return { mask, topology };
}
