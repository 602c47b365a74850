/** Runs any batch: on all cores, whole or as a shard, with or without a checkpoint. */
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { Output } from '../io/output';
import type { BatchFlags, FileFormat, Shard } from '../options';
import { Failure } from '../terminal/failure';
import { printNote } from '../terminal/messages';
import { clearProgress, progressBar } from '../terminal/progress';
import { Checkpoint } from './checkpoint';
import { directSink, journalSink } from './csv-sink';
import { writeEnvelope } from './envelope';
import type { AnyBatchKind } from './kind';
import { loadKind } from './kinds';
import type { Span, WorkerSetup } from './messages';
import { runInPool } from './pool';
import { Totals, type StoredTotals } from './totals';

export interface ShardState extends StoredTotals {
  readonly shard: Shard;
}

interface CheckpointState extends StoredTotals {
  /** The first unit that is not done. */
  readonly next: number;
  readonly csvBytes: number;
}

/** Shards are runs of neighbouring units, so their rows join up in the order of the shards. */
function spanOf(units: number, { index, count }: Shard = { index: 1, count: 1 }): Span {
  const edge = (part: number): number => Number((BigInt(units) * BigInt(part)) / BigInt(count));
  return { from: edge(index - 1), to: edge(index) };
}

function filesOf(output: Output, format: FileFormat): string[] {
  return output.targets.filter((target) => target.format === format).map(({ file }) => file);
}

function openOutput(kind: AnyBatchKind, flags: BatchFlags): Output {
  const { checkpoint, shard } = flags;
  if (checkpoint && flags.output?.some((file) => resolve(file) === resolve(checkpoint))) {
    throw new Failure(`${checkpoint} is both the checkpoint and an output. Name two files.`);
  }
  if (!shard) return new Output(flags, kind.formats);
  const output = new Output(flags, kind.csv ? ['json', 'csv'] : ['json']);
  if (!output.wants('json') || flags.json) {
    throw new Failure('A shard is saved, not printed: use -o FILE.json, then "gridfall merge".');
  }
  return output;
}

async function runSpan(
  setup: WorkerSetup,
  span: Span,
  flags: BatchFlags,
  csv?: { files: string[]; header: string },
): Promise<Totals> {
  const identity = { ...setup.job, shard: flags.shard, csv: csv && true };
  const checkpoint = flags.checkpoint
    ? new Checkpoint<CheckpointState>(flags.checkpoint, setup.command, identity)
    : undefined;
  const saved = await checkpoint?.load();
  const totals = new Totals();
  if (saved) totals.add(saved.tally, saved.rows);
  let { next, csvBytes } = saved ?? { next: span.from, csvBytes: 0 };

  const sink =
    csv && (checkpoint ? journalSink(csv.files, checkpoint.file, csvBytes) : directSink(csv.files));
  let writtenBytes = csvBytes;
  const writeCsv = (text: string): void => {
    sink?.write(text);
    writtenBytes += Buffer.byteLength(text);
  };
  if (csv && csvBytes === 0) writeCsv(`${csv.header}\n`);
  checkpoint?.watch(() => {
    sink?.flush();
    return { next, csvBytes, ...totals.store() };
  });

  const show = progressBar('Running');
  const redraw = (): void => show({ done: next - span.from, total: span.to - span.from });
  redraw();
  const timer = setInterval(redraw, 100);
  const threads = Math.min(flags.threads ?? Infinity, availableParallelism());
  await runInPool(setup, { from: next, to: span.to }, threads, {
    csv: writeCsv,
    finished({ to }, { tally, rows }) {
      totals.add(tally, rows);
      next = to;
      csvBytes = writtenBytes;
      checkpoint?.tick();
    },
  }).finally(() => {
    clearInterval(timer);
    clearProgress();
  });
  checkpoint?.finish();
  await sink?.commit();
  return totals;
}

/** `command` names a kind in kinds.ts. See `BatchKind` for `job` and `local`. */
export async function runBatch(
  command: string,
  job: object,
  flags: BatchFlags,
  local?: unknown,
): Promise<void> {
  const kind = await loadKind(command);
  const output = openOutput(kind, flags);
  const batch = await kind.open(job, local);
  const csvFiles = kind.csv ? filesOf(output, 'csv') : [];
  const csv = kind.csv && csvFiles.length > 0 ? { ...kind.csv, files: csvFiles } : undefined;
  const rows = csv ? 'csv' : kind.csv ? 'none' : 'kept';
  const { shard } = flags;
  const totals = await runSpan(
    { command, job, local, rows },
    spanOf(batch.units, shard),
    flags,
    csv,
  );

  if (shard) {
    const state: ShardState = { shard, ...totals.store() };
    const files = filesOf(output, 'json');
    for (const file of files) writeEnvelope(file, { kind: 'shard', command, job, state });
    printNote(`Saved shard ${shard.index}/${shard.count} as ${files.join(' and ')}.`);
    return;
  }
  const rest = flags.output?.filter((file) => !csvFiles.includes(file));
  const report = kind.report(batch.summarize(totals.sortedTally()), job, totals.rows);
  await new Output({ ...flags, output: rest }, kind.formats).deliver(report);
}
