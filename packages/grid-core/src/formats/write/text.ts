/** Writes cells straight into chunks of bytes, so that no string holds the text of a large grid. */
import type { Cells, Grid } from '../../grid';
import { ZERO } from '../ascii';
import type { Style } from './style';

const CHUNK_BYTES = 2 ** 18;
/** More than a cell below 2^31 and any punctuation after it. */
const SLACK = 32;

class Chunk {
  readonly bytes: Uint8Array;
  length = 0;

  constructor(readonly capacity: number) {
    this.bytes = new Uint8Array(capacity + SLACK);
  }

  append(text: string): void {
    for (let index = 0; index < text.length; index++)
      this.bytes[this.length++] = text.charCodeAt(index);
  }

  /**
   * Appends cells from `index`, each with a separator after it. Stops at `end`, when the chunk is
   * full, or at a cell that is not from 0 to 2^31-1, and gives the index reached.
   */
  appendRun(
    data: Cells,
    index: number,
    end: number,
    symbols: Uint8Array,
    separator: Uint8Array,
  ): number {
    if (Array.isArray(data)) return index;
    const { bytes, capacity } = this;
    const gap = separator.length;
    const first = gap > 0 ? separator[0] : 0;
    const second = gap > 1 ? separator[1] : 0;
    let at = this.length;
    for (; index < end && at < capacity; index++) {
      const cell = data[index];
      let rest = cell | 0;
      if (rest !== cell || rest < 0) break;
      if (rest < 10) bytes[at++] = symbols[rest];
      else {
        for (let left = rest; left > 0; left = (left / 10) | 0) at++;
        for (let back = at; rest > 0; rest = (rest / 10) | 0) bytes[--back] = ZERO + (rest % 10);
      }
      bytes[at] = first;
      bytes[at + 1] = second;
      at += gap;
    }
    this.length = at;
    return index;
  }
}

export function* writeText({ shape, data }: Grid, style: Style): Generator<Uint8Array, void> {
  const encoder = new TextEncoder();
  const symbols = encoder.encode(style.symbols);
  const separator = encoder.encode(style.betweenCells);
  const capacity = Math.min(CHUNK_BYTES, 8 * data.length + 64);
  let chunk = new Chunk(capacity);
  chunk.append(style.open);
  for (let index = 0, last = shape[1] - 1; index < data.length; index++) {
    index = chunk.appendRun(data, index, last, symbols, separator);
    const cell = data[index];
    const word = cell >= 0 && cell < symbols.length ? style.symbols[Number(cell)] : String(cell);
    const after =
      index < last ? style.betweenCells : index + 1 < data.length ? style.betweenRows : style.close;
    if (index === last) last += shape[1];
    if (chunk.length + word.length > chunk.capacity) {
      yield chunk.bytes.subarray(0, chunk.length);
      chunk = new Chunk(Math.max(capacity, word.length));
    }
    chunk.append(word);
    chunk.append(after);
  }
  yield chunk.bytes.subarray(0, chunk.length);
}
