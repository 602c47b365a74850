import { mergeShards } from '@gridfall/node';
import { readWholeFile } from '../io/input';
import { Output } from '../io/output';
import type { OutputFlags } from '../options';
import { Failure } from '../terminal/failure';
import { BATCH_MODULE, kindOf, reportOf } from './kinds';

export async function merge(files: readonly string[], flags: OutputFlags): Promise<void> {
  const shards = await Promise.all(
    files.map(async (file) => (file === '-' ? readWholeFile(file, 'a shard') : file)),
  );
  const { recipe, ...record } = await mergeShards(shards, BATCH_MODULE);
  const { formats, streamsRows } = kindOf(recipe.command);
  const output = new Output(flags, formats);
  if (streamsRows && output.wants('csv')) {
    throw new Failure(
      'Shards hold totals, not rows. Give each shard its own -o FILE.csv, and join those in order.',
    );
  }
  await output.deliver(await reportOf(recipe, record));
}
