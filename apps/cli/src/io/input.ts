import type { Job } from '@gridfall/grid-core';
import { readGridJob, type ReadOptions, type ReadResult } from '@gridfall/grid-core/formats';
import { breathe } from '../terminal/drive';
import { Failure, LIMIT, toFailure } from '../terminal/failure';
import { printNote } from '../terminal/messages';
import { clearProgress, progressBar } from '../terminal/progress';
import { openSource, type Source } from './source';

export interface GridFile extends ReadResult {
  /** What messages call the file. */
  readonly name: string;
}

async function feed<Result>(source: Source, job: Job<Result>): Promise<Result> {
  const show = progressBar('Reading');
  try {
    for (;;) {
      const step = job.next();
      if (step.done) return step.value;
      const waiting = source.ready();
      // A bar would be drawn over what the user is typing.
      if (!waiting && !source.typed) show(step.value);
      await (waiting ?? breathe());
    }
  } catch (error) {
    throw toFailure(error, source.name);
  } finally {
    clearProgress();
  }
}

/** Reads a grid in any form, and prints the reader's notes. `wanted` is such as "a board". */
export async function readGridFile(
  file: string | undefined,
  wanted: string,
  options: ReadOptions = {},
): Promise<GridFile> {
  const source = openSource(file, wanted);
  return withNotes(source.name, await feed(source, readGridJob(source.chunks, pick(options))));
}

/** The same for bytes that were read whole, to see first what kind of file they are. */
export async function readGridBytes(
  { name, bytes }: WholeFile,
  options: ReadOptions = {},
): Promise<GridFile> {
  return withNotes(
    name,
    await feed({ name, chunks: [], ready: () => undefined }, readGridJob(bytes, pick(options))),
  );
}

function pick({ shape, header, digits, maps }: ReadOptions): ReadOptions {
  return { shape, header, digits, maps };
}

function withNotes(name: string, result: ReadResult): GridFile {
  for (const { line, message } of result.notes) printNote(`${name}:${line}: ${message}`);
  return { ...result, name };
}

export interface WholeFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Reads a whole file of at most `mebibytes`. */
export async function readWholeFile(
  file: string | undefined,
  wanted: string,
  mebibytes = 500,
): Promise<WholeFile> {
  const source = openSource(file, wanted);
  function* collect(): Job<Uint8Array> {
    const chunks: Uint8Array[] = [];
    let done = 0;
    for (const chunk of source.chunks) {
      done += chunk.length;
      if (done > mebibytes * 2 ** 20) {
        const reason = `is larger than ${mebibytes} MiB, the limit for ${wanted}`;
        throw new Failure(`${source.name} ${reason}.`, LIMIT);
      }
      chunks.push(chunk.slice());
      yield { done, unit: 'bytes' };
    }
    return Buffer.concat(chunks);
  }
  return { name: source.name, bytes: await feed(source, collect()) };
}
