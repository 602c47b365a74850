import type { Shape } from '@gridfall/grid-core';
import { groupJob, orderJob, randomRecurrentJob } from '@gridfall/sandpile';
import { Output } from '../io/output';
import { GRID_FORMATS } from '../options';
import { readDomain } from '../sandpile/domain';
import { ANSWER_FORMATS, type PileFlags, type RandomFlags } from '../sandpile/flags';
import { readPiles } from '../sandpile/piles';
import { runWithBar } from '../terminal/run-job';

export async function order(file: string | undefined, flags: PileFlags): Promise<void> {
  const output = new Output(flags, ANSWER_FORMATS);
  const [{ grid }] = await readPiles([file], flags);
  const copies = await runWithBar('Solving', orderJob(grid, await readDomain(flags, grid.shape)));
  await output.deliver({ json: { order: copies }, text: () => `${copies}\n` });
}

export async function group(shape: Shape, flags: PileFlags): Promise<void> {
  const output = new Output(flags, ANSWER_FORMATS);
  const record = await runWithBar('Solving', groupJob(shape, await readDomain(flags, shape)));
  const factors = record.invariantFactors.join(' ') || 'none';
  await output.deliver({
    json: { ...record },
    text: () => `Order: ${record.order}\nInvariant factors: ${factors}\n`,
  });
}

export async function random(shape: Shape, flags: RandomFlags): Promise<void> {
  const output = new Output(flags, GRID_FORMATS, 'a pile');
  await output.checkPictures(shape);
  const options = { ...(await readDomain(flags, shape)), seed: flags.seed };
  const grid = await runWithBar('Drawing', randomRecurrentJob(shape, options));
  await output.deliver({
    json: { grid },
    grid,
    picture: { subject: 'sandpile', still: { grid, mask: options.mask } },
  });
}
