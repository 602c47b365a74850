import { GridfallError } from '@gridfall/grid-core';
import { argument } from '@gridfall/grid-core/internal';
import { createReadStream } from 'node:fs';
import { FileError } from './file-error';

/** A file that has been read, and what errors call it. */
export interface NamedBytes {
  readonly name: string;
  readonly bytes: Uint8Array;
}

const MOST_MEBIBYTES = 500;

export async function* chunksOfFile(path: string): AsyncGenerator<Uint8Array, void> {
  try {
    yield* createReadStream(path, { highWaterMark: 2 ** 20 });
  } catch (error) {
    throw new FileError('read', path, error);
  }
}

/** `wanted` is such as "a mask". */
export async function readWhole(file: string | NamedBytes, wanted: string): Promise<NamedBytes> {
  if ((Object(file) as Partial<NamedBytes>).bytes instanceof Uint8Array) return file as NamedBytes;
  const name = argument('file', file).text("a file's path, or { name, bytes }");
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunksOfFile(name)) {
    if ((length += chunk.length) > MOST_MEBIBYTES * 2 ** 20) {
      throw new GridfallError(
        'limit',
        `${name} is larger than ${MOST_MEBIBYTES} MiB, the limit for ${wanted}.`,
      );
    }
    chunks.push(chunk);
  }
  return { name, bytes: Buffer.concat(chunks) };
}
