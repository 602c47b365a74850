import type { Form, Job, Shape } from '@gridfall/grid-core';
import { addJob, identityJob, inverseJob, type PileRecord } from '@gridfall/sandpile';
import { Output } from '../io/output';
import { GRID_FORMATS } from '../options';
import { runWithBar } from '../terminal/run-job';
import { readDomain, type PileDomain } from './domain';
import type { PileFlags } from './flags';
import { readPiles } from './piles';

async function deliver(
  output: Output,
  job: Job<PileRecord>,
  { mask }: PileDomain,
  form?: Form,
): Promise<void> {
  const { grid, grains } = await runWithBar('Toppling', job);
  await output.deliver({
    json: { grid, grains },
    grid,
    form,
    picture: { subject: 'sandpile', still: { grid, mask } },
  });
}

export async function identity(shape: Shape, flags: PileFlags): Promise<void> {
  const output = new Output(flags, GRID_FORMATS, 'a pile');
  await output.checkPictures(shape);
  const domain = await readDomain(flags, shape);
  await deliver(output, identityJob(shape, domain), domain);
}

export async function add(files: readonly string[], flags: PileFlags): Promise<void> {
  const output = new Output(flags, GRID_FORMATS, 'a pile');
  const [{ grid, form }, second] = await readPiles(files, flags);
  await output.checkPictures(grid.shape);
  const domain = await readDomain(flags, grid.shape);
  await deliver(output, addJob(grid, second.grid, domain), domain, form);
}

export async function inverse(file: string | undefined, flags: PileFlags): Promise<void> {
  const output = new Output(flags, GRID_FORMATS, 'a pile');
  const [{ grid, form }] = await readPiles([file], flags);
  await output.checkPictures(grid.shape);
  const domain = await readDomain(flags, grid.shape);
  await deliver(output, inverseJob(grid, domain), domain, form);
}
