import type { Batch } from '@gridfall/grid-core';
import type { Report } from '../io/report';
import type { FileFormat } from '../options';

/**
 * What the runner needs to know of a command that is a batch.
 *
 * `Job` is a plain JSON object (no bigints) of all that settles the result; it is stored in
 * checkpoints and shards. `Local` is what only this machine's run needs, such as a file's path.
 */
export interface BatchKind<Job extends object, Result, Row = never, Local = undefined> {
  /** What `-o` may name. */
  readonly formats: readonly FileFormat[];
  /** Called in each thread. `merge` calls it without `local`, and runs no unit. */
  open(job: Job, local?: Local): Batch<Result, Row> | Promise<Batch<Result, Row>>;
  /**
   * For rows too many to hold: they are made only when `-o` names a .csv, and streamed to it.
   * Without this, rows must be plain JSON; they are kept, stored in shards, and given to `report`.
   */
  readonly csv?: { readonly header: string; line(row: Row): string };
  report(result: Result, job: Job, rows: readonly Row[]): Report;
}

export type AnyBatchKind = BatchKind<object, unknown, unknown, unknown>;
