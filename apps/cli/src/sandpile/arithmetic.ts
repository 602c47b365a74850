import type { Form, Job, Shape } from '@gridfall/grid-core';
import { addJob, identityJob, inverseJob, type PileRecord } from '@gridfall/sandpile';
import { Output } from '../io/output';
import { GRID_FORMATS } from '../options';
import { drive } from '../terminal/drive';
import type { PileFlags } from './commands';
import { readDomain } from './domain';
import { readPiles } from './piles';

async function deliver(output: Output, job: Job<PileRecord>, form?: Form): Promise<void> {
  const { grid, grains } = await drive('Toppling', job);
  await output.deliver({ json: { grid, grains }, grid, form, picture: { subject: 'sandpile' } });
}

export async function identity(shape: Shape, flags: PileFlags): Promise<void> {
  const output = new Output(flags, GRID_FORMATS);
  await output.checkPictures(shape);
  await deliver(output, identityJob(shape, await readDomain(flags, shape)));
}

export async function add(files: readonly string[], flags: PileFlags): Promise<void> {
  const output = new Output(flags, GRID_FORMATS);
  const [{ grid, form }, second] = await readPiles(files, flags);
  await output.checkPictures(grid.shape);
  await deliver(output, addJob(grid, second.grid, await readDomain(flags, grid.shape)), form);
}

export async function inverse(file: string | undefined, flags: PileFlags): Promise<void> {
  const output = new Output(flags, GRID_FORMATS);
  const [{ grid, form }] = await readPiles([file], flags);
  await output.checkPictures(grid.shape);
  await deliver(output, inverseJob(grid, await readDomain(flags, grid.shape)), form);
}
