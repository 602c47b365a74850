/** `gridfall merge`: adds up a whole set of shards, or names all that is wrong with the set. */
import { Output } from '../io/output';
import type { OutputFlags } from '../options';
import { Failure } from '../terminal/failure';
import { jobDifference, readEnvelope, type Envelope } from './envelope';
import { loadKind } from './kinds';
import type { ShardState } from './run';
import { Totals } from './totals';

type ShardFile = Envelope<object, ShardState> & { readonly file: string };

const MOST_NAMED = 20;

/** A shard of the job and split that most of the files share, so the odd one is the one named. */
function commonest(shards: readonly ShardFile[]): ShardFile {
  const counts = new Map<string, number>();
  let [best, bestCount] = [shards[0], 0];
  for (const shard of shards) {
    const key = JSON.stringify([shard.command, shard.job, shard.state.shard.count]);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count > bestCount) [best, bestCount] = [shard, count];
  }
  return best;
}

function findProblems(shards: readonly ShardFile[]): string[] {
  const model = commonest(shards);
  const { count } = model.state.shard;
  const problems: string[] = [];
  const files = new Map<number, string>();
  for (const shard of shards) {
    const { index, count: itsCount } = shard.state.shard;
    const difference =
      jobDifference(shard, model) ??
      (itsCount === count ? undefined : `it is one of ${itsCount} shards, not ${count}`);
    const twin = files.get(index);
    if (difference) {
      problems.push(`${shard.file} is from another job than ${model.file}: ${difference}.`);
    } else if (twin === undefined) files.set(index, shard.file);
    else problems.push(`Shard ${index}/${count} is repeated: ${twin} and ${shard.file}.`);
  }
  const missing: string[] = [];
  for (let index = 1; index <= count; index++) {
    if (!files.has(index)) missing.push(`${index}/${count}`);
  }
  if (missing.length > 0) {
    const more = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : '';
    const named = missing.slice(0, MOST_NAMED).join(', ');
    problems.push(`Missing: shard ${named}${more}. Run each with --shard I/${count}.`);
  }
  return problems;
}

export async function merge(files: readonly string[], flags: OutputFlags): Promise<void> {
  const shards: ShardFile[] = [];
  const problems: string[] = [];
  for (const file of files) {
    try {
      shards.push({ ...((await readEnvelope(file, 'shard')) as ShardFile), file });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      problems.push(error.message);
    }
  }
  if (shards.length > 0) problems.push(...findProblems(shards));
  if (problems.length > 0) {
    throw new Failure(['These shards cannot be merged.', ...problems].join('\n  '));
  }

  const { command, job } = shards[0];
  const kind = await loadKind(command);
  const output = new Output(flags, kind.formats);
  if (kind.csv && output.wants('csv')) {
    throw new Failure(
      'Shards hold totals, not rows. Give each shard its own -o FILE.csv, and join those in order.',
    );
  }
  const totals = new Totals();
  shards.sort((a, b) => a.state.shard.index - b.state.shard.index);
  for (const { state } of shards) totals.add(state.tally, state.rows);
  const result = (await kind.open(job)).summarize(totals.sortedTally());
  await output.deliver(kind.report(result, job, totals.rows));
}
