import type { BatchRecipe, Shape } from '@gridfall/grid-core';
import { avalanchesBatch } from '@gridfall/sandpile';
import { runBatchCommand } from '../batch/run';
import { readDomain } from '../sandpile/domain';
import type { AvalanchesFlags } from '../sandpile/flags';

export async function avalanches(shape: Shape, flags: AvalanchesFlags): Promise<void> {
  const { drops, block, model, seed, at } = flags;
  const options = { drops, block, model, seed, at, ...(await readDomain(flags, shape)) };
  await runBatchCommand(avalanchesBatch(shape, options).recipe as BatchRecipe, flags);
}
