import type { Batch, BatchRecipe } from '@gridfall/grid-core';
import { argument, jobIn } from '@gridfall/grid-core/internal';
import { SCAN_COMMAND, scanBatch, type ScanOptions } from './scan';
import { SOUPS_COMMAND, soupsBatch, type SoupsOptions } from './soups';

/**
 * Makes a batch of this package again. `@gridfall/node` calls this in its threads, and to merge.
 *
 * @throws `bad-file` for a recipe of another package.
 */
export function openBatch(recipe: BatchRecipe): Batch<unknown, unknown> {
  if (argument('recipe', recipe).get('command').value === SOUPS_COMMAND)
    return soupsBatch(jobIn(recipe, SOUPS_COMMAND) as SoupsOptions);
  return scanBatch(jobIn(recipe, SCAN_COMMAND) as ScanOptions);
}
