import { checkJob, verifyJob } from '@gridfall/sandpile';
import { readGridFile } from '../io/input';
import { Output } from '../io/output';
import { runWithBar } from '../terminal/run-job';
import { readDomain } from './domain';
import { ANSWER_FORMATS, type PileFlags, type StabilizeFlags } from './flags';
import { checkStdin, readPile, readPiles, withPlaneForPoints } from './piles';

export async function check(file: string | undefined, flags: PileFlags): Promise<void> {
  const output = new Output(flags, ANSWER_FORMATS);
  const [{ grid }] = await readPiles([file], flags);
  const job = checkJob(grid, await readDomain(flags, grid.shape));
  const { stable, recurrent } = await runWithBar('Checking', job);
  const word = (holds: boolean): string => (holds ? 'yes' : 'no');
  await output.deliver({
    json: { stable, recurrent },
    text: () => `Stable: ${word(stable)}\nRecurrent: ${word(recurrent)}\n`,
  });
}

export async function verify(files: readonly string[], given: StabilizeFlags): Promise<void> {
  const flags = withPlaneForPoints(given);
  const output = new Output(flags, ANSWER_FORMATS);
  checkStdin(files, flags);
  const { grid: start } = await readPile(files[0], flags);
  // On the plane, the points' shape is only that of the start.
  const reading = { ...flags, shape: flags.points && flags.infinite ? undefined : flags.shape };
  const { grid: result } = await readGridFile(files[1], 'a pile', reading);
  const { grid: odometer } = await readGridFile(files[2], 'an odometer', {
    ...reading,
    holds: 'odometer',
  });
  const { infinite, background } = flags;
  const options = { ...(await readDomain(flags, start.shape)), infinite, background };
  const { valid, reason } = await runWithBar(
    'Verifying',
    verifyJob(start, result, odometer, options),
  );
  if (!valid) process.exitCode = 1;
  await output.deliver({
    json: { valid, reason },
    text: () => (valid ? 'Valid\n' : `Not valid. ${reason ?? ''}\n`),
  });
}
