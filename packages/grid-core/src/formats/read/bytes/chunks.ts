/** Any source as chunks of bytes, with text always in UTF-8. */
import { GridfallError } from '../../../errors';
import { encodingOf, isBytes, refuseGzip } from '../../decode';
import type { ReadSource } from '../types';

const SLICE = 2 ** 18;

function* encodeSlices(text: string): Generator<Uint8Array, void> {
  const encoder = new TextEncoder();
  for (let start = 0, end; start < text.length; start = end) {
    end = start + SLICE;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    yield encoder.encode(text.slice(start, end));
  }
}

function badSource(): GridfallError {
  return new GridfallError('bad-option', 'Pass a string, a Uint8Array, or Uint8Array chunks.');
}

function* slices(source: unknown): Generator<Uint8Array, void> {
  if (typeof source === 'string') return yield* encodeSlices(source);
  if (typeof source !== 'object' || !source || !(Symbol.iterator in source)) throw badSource();
  for (const chunk of isBytes(source) ? [source] : (source as Iterable<unknown>)) {
    if (!isBytes(chunk)) throw badSource();
    if (chunk.length === 0) yield chunk;
    for (let start = 0; start < chunk.length; start += SLICE) {
      yield chunk.subarray(start, start + SLICE);
    }
  }
}

/** `onRead` is told the length of each piece that is taken from the source. */
export function* chunksOf(
  source: ReadSource,
  onRead: (bytes: number) => void,
): Generator<Uint8Array, void> {
  let held: number | undefined;
  let encoding: string | undefined;
  let decoder: TextDecoder | undefined;
  const encoder = new TextEncoder();
  for (let chunk of slices(source)) {
    onRead(chunk.length);
    if (!encoding && chunk.length > 0) {
      if (held !== undefined) chunk = Uint8Array.from([held, ...chunk]);
      held = chunk.length < 2 ? chunk[0] : undefined;
      if (held !== undefined) continue;
      refuseGzip(chunk);
      encoding = encodingOf(chunk);
      if (encoding !== 'utf-8') decoder = new TextDecoder(encoding);
    }
    yield decoder ? encoder.encode(decoder.decode(chunk, { stream: true })) : chunk;
  }
  if (held !== undefined) yield Uint8Array.of(held);
  if (decoder) yield encoder.encode(decoder.decode());
}
