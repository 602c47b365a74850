import { boxContains, boxOf, GridfallError } from '@gridfall/grid-core';
import { readPointsJob } from '@gridfall/grid-core/formats';
import { makePile } from '@gridfall/sandpile';
import { readFile, readGridFile, type GridFile } from '../io/input';
import { SPACED } from '../io/output';
import { Failure, inFile, toFailure } from '../terminal/failure';
import type { StabilizeFlags } from './flags';

export type PileFile = Pick<GridFile, 'grid' | 'form' | 'origin'>;

/** Points with no shape lie on the endless plane. */
export function withPlaneForPoints(flags: StabilizeFlags): StabilizeFlags {
  const isFinite = flags.shape ?? flags.mask ?? flags.topology;
  return flags.points && !isFinite ? { ...flags, infinite: true } : flags;
}

async function readPointsFile(file: string | undefined, flags: StabilizeFlags): Promise<PileFile> {
  const { shape, header, background: fill } = flags;
  if (!shape && !flags.infinite)
    throw new Failure('Here the points need a grid to lie in. Add --shape ROWSxCOLS.');
  const { points, name, placeOf } = await readFile(file, 'a list of points', (chunks) =>
    readPointsJob(chunks, { header }),
  );
  const stray = shape
    ? points.findIndex(({ row, col }) => !boxContains(boxOf(shape), row, col))
    : -1;
  if (shape && stray >= 0) {
    const reason = `This point is outside the grid, where X goes from 0 to ${shape[1] - 1} and Y from 0 to ${shape[0] - 1}. Move it, or give a larger --shape.`;
    throw toFailure(new GridfallError('bad-cell', reason, placeOf(stray)), name);
  }
  return { ...inFile(name, () => makePile({ shape, fill, points })), form: SPACED };
}

export function readPile(file: string | undefined, flags: StabilizeFlags): Promise<PileFile> {
  return flags.points
    ? readPointsFile(file, flags)
    : readGridFile(file, 'a pile', { ...flags, holds: 'pile' });
}

/** Standard input can be only one of a command's files. */
export function checkStdin(files: readonly (string | undefined)[], flags: StabilizeFlags): void {
  const piped = files.filter((file) => file === undefined || file === '-').length;
  if (piped + Number(flags.mask === '-') > 1) {
    throw new Failure('Standard input can be read only once. Name a file for the others.');
  }
}

/** Reads the files of one command in turn. */
export async function readPiles(
  files: readonly (string | undefined)[],
  flags: StabilizeFlags,
): Promise<PileFile[]> {
  checkStdin(files, flags);
  const piles: PileFile[] = [];
  for (const file of files) piles.push(await readPile(file, flags));
  return piles;
}
