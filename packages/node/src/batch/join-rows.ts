/** Joins the CSV files of a batch's shards into the one that a whole run would have written. */
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { badFile } from '../checkpoint/job';
import { isSameFile } from '../files/paths';
import { readChunks } from '../files/read';
import { CsvCount, directSink } from './csv-sink';
import type { ShardState } from './run';

interface ShardFile {
  readonly file: string;
  readonly state: ShardState;
}

/** Where the shard saved its rows, or beside it under its own name, if the files were moved. */
function findRows({ file, state }: ShardFile): string {
  if (state.csvFile === undefined) {
    const remedy = 'Run each shard with a CSV file as a second output, and merge again.';
    throw badFile(`${file} holds totals, and names no rows. ${remedy}`);
  }
  const places = [join(dirname(file), state.csvFile), `${file.replace(/\.json(\.gz)?$/i, '')}.csv`];
  const found = places
    .flatMap((place) => [place, `${place}.gz`])
    .find((place) => existsSync(place));
  if (found !== undefined) return found;
  throw badFile(
    `${places[0]} holds the rows of ${file}, and is missing. Put it back, or run that shard again.`,
  );
}

/** `shards` are in order. */
export async function joinRows(
  shards: readonly ShardFile[],
  header: string,
  files: readonly string[],
  signal?: AbortSignal,
): Promise<void> {
  const parts = shards.map(findRows);
  const taken = files.find((file) => parts.some((part) => isSameFile(file, part)));
  if (taken)
    throw badFile(`${taken} holds the rows of one shard. Name another file for all of them.`);
  const sink = directSink(files, signal);
  try {
    for (const [index, { file, state }] of shards.entries()) {
      const count = new CsvCount();
      const skipped = index === 0 ? 0 : Buffer.byteLength(header) + 1;
      for await (const chunk of readChunks(parts[index])) {
        signal?.throwIfAborted();
        await sink.write(chunk.subarray(Math.max(0, skipped - count.bytes)));
        count.add(chunk);
      }
      if (count.mark().csvSha256 === state.csvSha256) continue;
      throw badFile(
        `${parts[index]} is not as ${file} saved it. Put it back, or run that shard again.`,
      );
    }
    await sink.commit();
  } finally {
    sink.close();
  }
}
