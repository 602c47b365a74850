import type { Progress } from '@gridfall/grid-core';
import { breathe } from '../terminal/drive';
import { clearProgress, progressBar } from '../terminal/progress';

/** Output in pieces. A slow maker of pieces puts its progress among them. */
export type Chunks = string | Iterable<string | Uint8Array | Progress>;

const BATCH_CHARS = 1 << 16;

/** Passes chunks to `write` as bytes, joining short strings, and stays open to Ctrl-C. */
export async function pour(
  chunks: Chunks,
  label: string,
  write: (bytes: Uint8Array) => void | Promise<void>,
): Promise<void> {
  const show = progressBar(label);
  let text = '';
  const flush = async (): Promise<void> => {
    if (text) await write(Buffer.from(text));
    text = '';
  };
  try {
    for (const chunk of typeof chunks === 'string' ? [chunks] : chunks) {
      if (typeof chunk === 'string') text += chunk;
      else if (!(chunk instanceof Uint8Array)) show(chunk);
      else {
        await flush();
        await write(chunk);
      }
      const breath = breathe();
      if (breath || text.length >= BATCH_CHARS) await Promise.all([flush(), breath]);
    }
  } finally {
    await flush();
    clearProgress();
  }
}
