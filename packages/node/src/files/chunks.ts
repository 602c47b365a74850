import type { Progress } from '@gridfall/grid-core';
import { argument } from '@gridfall/grid-core/internal';
import { checkRunOptions, yieldToEventLoop, type RunOptions } from '../run-job';

/** A file's contents, whole or in pieces, or as the result of a job. A slow maker of pieces puts its progress among them. */
export type Chunks = string | Uint8Array | Iterable<string | Uint8Array | Progress>;

const BATCH_CHARS = 1 << 16;

/** A job, such as `pngJob`, gives its contents at its end. */
function* withResult<Chunk>(chunks: Iterable<Chunk>): Generator<Chunk, void> {
  const result = (yield* chunks) as Chunk | undefined;
  if (result !== undefined) yield result;
}

/**
 * Passes chunks to `write` as bytes, with short strings joined, and lets the event loop turn.
 *
 * @param write - If it gives a promise, the next chunk waits for that.
 * @example
 * await writeChunks(pngChunks(grid), (bytes) => response.write(bytes));
 */
export async function writeChunks(
  chunks: Chunks,
  write: (bytes: Uint8Array) => unknown,
  options: RunOptions = {},
): Promise<void> {
  checkRunOptions(options);
  if (typeof write !== 'function') argument('write', write).expected('a function');
  const isWhole = typeof chunks === 'string' || chunks instanceof Uint8Array;
  if (!isWhole && !(Symbol.iterator in Object(chunks))) {
    argument('chunks', chunks).expected('a string, bytes, or an iterable of those');
  }
  let text = '';
  const flush = async (): Promise<void> => {
    const waiting = text;
    text = '';
    if (waiting) await write(Buffer.from(waiting));
  };
  try {
    for (const chunk of isWhole ? [chunks] : withResult(chunks)) {
      options.signal?.throwIfAborted();
      if (typeof chunk === 'string') text += chunk;
      else if (chunk instanceof Uint8Array) {
        await flush();
        await write(chunk);
      } else if ('done' in Object(chunk)) await options.onProgress?.(chunk);
      else argument('chunk', chunk).expected('a string or bytes');
      const turn = yieldToEventLoop();
      if (turn || text.length >= BATCH_CHARS) await Promise.all([flush(), turn]);
    }
  } finally {
    await flush();
  }
}
