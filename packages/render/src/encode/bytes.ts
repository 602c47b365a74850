import type { Job, Progress } from '@gridfall/grid-core';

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
