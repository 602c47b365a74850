/** Makes a batch from its recipe, in the calling thread or in one of the pool. */
import { GridfallError, type Batch, type BatchRecipe } from '@gridfall/grid-core';

interface BatchModule {
  readonly openBatch?: (
    recipe: BatchRecipe,
  ) => Batch<unknown, unknown> | Promise<Batch<unknown, unknown>>;
  /** Where a CommonJS module's exports may be. */
  readonly default?: BatchModule;
}

/** The recipe's `module` is a URL. */
export async function loadBatch(recipe: BatchRecipe): Promise<Batch<unknown, unknown>> {
  const module = (await import(/* @vite-ignore */ recipe.module)) as BatchModule;
  const batch = await (module.openBatch ?? module.default?.openBatch)?.(recipe);
  if (batch && Number.isSafeInteger(batch.units) && batch.units >= 0) return batch;
  const reason = `${recipe.module} must export openBatch(recipe), which gives a batch.`;
  throw new GridfallError('bad-option', reason);
}
