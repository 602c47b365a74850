/** Adds up a whole set of shards, or names all that is wrong with the set. */
import { isGridfallError, type BatchRecipe } from '@gridfall/grid-core';
import { argument } from '@gridfall/grid-core/internal';
import type { Envelope } from '../checkpoint/envelope';
import { badFile, jobDifference } from '../checkpoint/job';
import { FileError } from '../files/file-error';
import type { NamedBytes } from '../files/read';
import { openSource, type BatchSource } from './recipe';
import type { BatchRecord, ShardState } from './run';
import { Totals } from './totals';
import { checkRunOptions } from '../run-job';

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
    problems.push(`Missing: shard ${named}${more}. Run each, and give it too.`);
  }
  return problems;
}

async function readShards(files: readonly (string | NamedBytes)[]): Promise<ShardFile[]> {
  argument('files', files).list('a list of the shards', 1);
  const { readEnvelope } = await import('../checkpoint/envelope');
  const shards: ShardFile[] = [];
  const problems: string[] = [];
  for (const file of files) {
    try {
      const shard = (await readEnvelope(file, 'shard')) as ShardFile;
      shards.push({ ...shard, file: typeof file === 'string' ? file : file.name });
    } catch (error) {
      if (!isGridfallError(error) && !(error instanceof FileError)) throw error;
      problems.push(error.message);
    }
  }
  if (shards.length > 0) problems.push(...findProblems(shards));
  if (problems.length > 0)
    throw badFile(['These shards cannot be merged.', ...problems].join('\n  '));
  return shards.sort((a, b) => a.state.shard.index - b.state.shard.index);
}

export interface MergeOptions {
  /** Where to join the CSV files that the shards saved. */
  readonly csv?: string | readonly string[];
  readonly signal?: AbortSignal;
}

export interface MergeRecord<Result, Row> extends BatchRecord<Result, Row> {
  /** What the shards were run with. */
  readonly recipe: BatchRecipe;
}

/**
 * Joins the shards of a batch into the result that one run would have given.
 *
 * @param files - Every shard, in any order.
 * @param source - The batch that they are from. Or only its module, such as `'@gridfall/sandpile'`,
 * and the job is then the one that the shards hold.
 * @throws `bad-file`, which names each shard that is missing, repeated, damaged or from another job.
 * @example
 * const { result } = await mergeShards(['part1.json', 'part2.json'], rain);
 */
export async function mergeShards<Result = unknown, Row = unknown>(
  files: readonly (string | NamedBytes)[],
  source: BatchSource<Result, Row> | string,
  options: MergeOptions = {},
): Promise<MergeRecord<Result, Row>> {
  checkRunOptions(options, ['csv', 'signal']);
  const csv = [options.csv ?? []].flat();
  const shards = await readShards(files);
  const [{ command, job, file }] = shards;
  const { batch, recipe } = await openSource(
    typeof source === 'string' ? { module: source, command, job } : source,
  );
  const difference = jobDifference({ command, job }, recipe);
  if (difference) throw badFile(`${file} is from another job than this batch: ${difference}.`);
  if (csv.length > 0) {
    const { header } =
      batch.csv ?? argument('csv', csv).fail('This batch gives its rows back. Leave this out.');
    await (await import('./join-rows')).joinRows(shards, header, csv, options.signal);
  }
  const totals = new Totals();
  for (const { state } of shards) totals.add(state.tally, state.rows);
  return { result: batch.summarize(totals.sortedTally()), rows: totals.rows as Row[], recipe };
}
