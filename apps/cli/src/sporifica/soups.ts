import type { BatchRecipe } from '@gridfall/grid-core';
import { soupsBatch } from '@gridfall/sporifica';
import { runBatchCommand } from '../batch/run';
import type { SoupsFlags } from './flags';
import { latticeFor } from './map-file';

export async function soups(flags: SoupsFlags): Promise<void> {
  const { rule, side, starts, bursts, seed, maxMemory } = flags;
  const { recipe } = soupsBatch({
    rule,
    lattice: latticeFor(flags),
    side,
    starts,
    bursts,
    seed,
    maxMemory,
  });
  await runBatchCommand(recipe as BatchRecipe, flags);
}
