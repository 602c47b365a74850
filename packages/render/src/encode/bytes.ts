import { mapProgress, type Job, type Progress } from '@gridfall/grid-core';
import type { Work } from '@gridfall/grid-core/internal';

/** A file's bytes in order, with progress among them at least every 50 ms. */
export type ByteChunks = Generator<Uint8Array | Progress, void, void>;

export function join(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** Work that comes before a file's first byte. */
export function preparing<Result>(work: Work<Result>): Job<Result> {
  return mapProgress(work, () => ({ done: 0 }));
}

export function* collect(source: ByteChunks): Job<Uint8Array<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  for (const chunk of source) {
    if (chunk instanceof Uint8Array) chunks.push(chunk);
    else yield chunk;
  }
  return join(chunks);
}

export function ascii(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}
