import { checkJob, verifyJob } from '@gridfall/sandpile';
import { Output } from '../io/output';
import { runWithBar } from '../terminal/run-job';
import { readDomain } from './domain';
import { ANSWER_FORMATS, type PileFlags, type StabilizeFlags } from './flags';
import { readPiles } from './piles';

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

export async function verify(files: readonly string[], flags: StabilizeFlags): Promise<void> {
  const output = new Output(flags, ANSWER_FORMATS);
  const [start, result, odometer] = (await readPiles(files, flags)).map(({ grid }) => grid);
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
