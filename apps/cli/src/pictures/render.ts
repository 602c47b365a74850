import type { Subject } from '@gridfall/render';
import { Output } from '../io/output';
import type { InputFlags, OutputFlags } from '../options';
import { Failure } from '../terminal/failure';
import { printNote } from '../terminal/messages';
import { PICTURE_FORMATS } from './commands';
import { guessSubject, subjectOfPalette } from './guess';
import { readSaved } from './saved';

export interface RenderFlags extends InputFlags, OutputFlags {
  readonly subject?: Subject;
}

export async function render(file: string | undefined, flags: RenderFlags): Promise<void> {
  const output = new Output(flags, PICTURE_FORMATS);
  if (output.targets.length === 0) {
    throw new Failure('Say where the picture goes, such as -o picture.png.');
  }
  await output.checkPictures([1, 1]);
  const saved = await readSaved(file, flags);
  await output.checkPictures(saved.frame.grid.shape);
  const told = flags.subject ?? saved.subject ?? subjectOfPalette(flags.palette);
  const subject = told ?? guessSubject(saved.frame.grid);
  await output.deliver({
    json: { shape: saved.frame.grid.shape, subject },
    picture: { subject, still: () => saved.frame },
  });
  if (!told && subject !== 'sandpile') {
    printNote(`Drew this with --subject ${subject}, by the look of its numbers.`);
  }
}
