/** The bundle's second entry, which `@gridfall/node` loads in each thread. */
import type { Batch, BatchRecipe } from '@gridfall/grid-core';
import { kindOf } from './kinds';

export function openBatch(recipe: BatchRecipe): Promise<Batch<unknown, unknown>> {
  return kindOf(recipe.command).open(recipe);
}
