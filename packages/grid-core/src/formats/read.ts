import { runJob, type Job } from '../job';
import { parseNumbers } from '../text/numbers';
import { parseText } from '../text/parse-text';
import { decodeText } from './decode';
import type { ReadOptions, ReadResult, ReadSource } from './types';

export function* readGridJob(source: ReadSource, options: ReadOptions = {}): Job<ReadResult> {
  yield { done: 0, unit: 'bytes' };
  const chunks = source instanceof Uint8Array ? [source] : source;
  const text =
    typeof chunks === 'string'
      ? chunks
      : decodeText(Uint8Array.from(Array.from(chunks, (chunk) => [...chunk]).flat()));
  const parsed = options.maps ? parseText(text, options) : parseNumbers(text, options.shape);
  return { ...parsed, notes: [] };
}

export function readGrid(source: ReadSource, options?: ReadOptions): ReadResult {
  return runJob(readGridJob(source, options));
}
