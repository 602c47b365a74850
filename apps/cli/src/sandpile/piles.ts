import { readGridFile, type GridFile } from '../io/input';
import { Failure } from '../terminal/failure';
import type { PileFlags } from './flags';

/** Reads the files of one command in turn. Standard input can be only one of them. */
export async function readPiles(
  files: readonly (string | undefined)[],
  flags: PileFlags,
): Promise<GridFile[]> {
  const piped = files.filter((file) => file === undefined || file === '-').length;
  if (piped + Number(flags.mask === '-') > 1) {
    throw new Failure('Standard input can be read only once. Name a file for the others.');
  }
  const piles: GridFile[] = [];
  for (const file of files) piles.push(await readGridFile(file, 'a pile', flags));
  return piles;
}
