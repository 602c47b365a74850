import type { Shape } from '@gridfall/grid-core';
import { avalanchesBatch } from '@gridfall/sandpile';
import { runBatch } from '../batch/run';
import { readDomain } from '../sandpile/domain';
import { packMask, type AvalanchesJob } from './batch';
import type { AvalanchesFlags } from './commands';

export async function avalanches(shape: Shape, flags: AvalanchesFlags): Promise<void> {
  const { drops, model, seed, at, topology = 'rectangle' } = flags;
  const { mask } = await readDomain(flags, shape);
  const options = { drops, model, seed, at, topology };
  // The block is stored as chosen, so that a checkpoint does not rest on the default.
  const { block } = avalanchesBatch(shape, { ...options, mask, block: flags.block });
  const job: AvalanchesJob = { shape, ...options, block, mask: mask && packMask(mask) };
  await runBatch('sandpile avalanches', job, flags);
}
