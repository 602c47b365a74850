import { guessSubject, type Frame } from '@gridfall/render';
import { Output } from '../io/output';
import { Failure } from '../terminal/failure';
import { printNote } from '../terminal/messages';
import { PICTURE_FORMATS, SUBJECTS, type RenderFlags } from './flags';
import { latticeOf } from '../sporifica/flags';
import { readSaved } from './saved';
import { sidesOf } from '../sandpile/shapes';
import { checkPictures, checkSlice, pictureOf } from '../sandpile/pile-output';
import { readCells } from '../sandpile/piles';

/** Heights stay below twice the most neighbours, unless a pile is far from stable. */
const TALLEST_USUAL = 16;

async function renderPile(
  file: string | undefined,
  flags: RenderFlags,
  output: Output,
): Promise<void> {
  const { grid } = await readCells(file, 'a grid', { ...flags, holds: 'odometer' });
  await checkPictures(output, sidesOf(grid), flags);
  const isTall = !flags.signed && grid.data.some((cell) => cell >= TALLEST_USUAL);
  const subject = flags.subject ?? (isTall ? 'odometer' : 'sandpile');
  await output.deliver({
    json: { shape: sidesOf(grid), subject },
    picture: { ...pictureOf({ grid }, flags), subject },
  });
  if (!flags.subject && isTall)
    printNote('Drew this with --subject odometer, by the look of its numbers.');
}

export async function render(file: string | undefined, flags: RenderFlags): Promise<void> {
  const output = new Output(flags, PICTURE_FORMATS, 'a grid');
  if (output.targets.length === 0) {
    throw new Failure('Say where the picture goes, such as -o picture.png.');
  }
  await output.checkPictures([1, 1]);
  checkSlice(flags);
  if ((flags.lattice ?? 'square') !== 'square' || flags.signed)
    return renderPile(file, flags, output);
  const saved = await readSaved(file, flags);
  const lattice = latticeOf(flags);
  await output.checkPictures(saved.shape, lattice);
  const told =
    flags.subject ??
    saved.subject ??
    (lattice && 'ant') ??
    SUBJECTS.find((name) => name === flags.palette?.trim().toLowerCase());
  const subject = told ?? guessSubject((saved.frame as Frame).grid);
  await output.deliver({
    json: { shape: saved.shape, subject },
    picture: { subject, still: { ...saved.frame, ...(lattice && { lattice }) } },
  });
  if (!told && subject !== 'sandpile') {
    printNote(`Drew this with --subject ${subject}, by the look of its numbers.`);
  }
}
