import { guessSubject, type Frame } from '@gridfall/render';
import { Output } from '../io/output';
import { Failure } from '../terminal/failure';
import { printNote } from '../terminal/messages';
import { PICTURE_FORMATS, SUBJECTS, type RenderFlags } from './flags';
import { readSaved } from './saved';

export async function render(file: string | undefined, flags: RenderFlags): Promise<void> {
  const output = new Output(flags, PICTURE_FORMATS, 'a grid');
  if (output.targets.length === 0) {
    throw new Failure('Say where the picture goes, such as -o picture.png.');
  }
  await output.checkPictures([1, 1]);
  const saved = await readSaved(file, flags);
  await output.checkPictures(saved.shape);
  const told =
    flags.subject ??
    saved.subject ??
    SUBJECTS.find((name) => name === flags.palette?.trim().toLowerCase());
  const subject = told ?? guessSubject((saved.frame as Frame).grid);
  await output.deliver({
    json: { shape: saved.shape, subject },
    picture: { subject, still: saved.frame },
  });
  if (!told && subject !== 'sandpile') {
    printNote(`Drew this with --subject ${subject}, by the look of its numbers.`);
  }
}
