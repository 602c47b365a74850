import type { Grid } from '../../grid';
import type { Style } from './style';

/** A board in its own letters, words or emoji. A cell with none is a number. */
export function* writeSymbols(
  { shape, data }: Grid,
  { open, betweenCells, betweenRows, close }: Style,
  words: readonly string[],
): Generator<Uint8Array, void> {
  const encoder = new TextEncoder();
  let text = open;
  for (let at = 0; at < data.length; at++) {
    const after =
      at + 1 === data.length ? close : (at + 1) % shape[1] === 0 ? betweenRows : betweenCells;
    text += (words[Number(data[at])] ?? String(data[at])) + after;
    if (text.length < 2 ** 16) continue;
    yield encoder.encode(text);
    text = '';
  }
  yield encoder.encode(text);
}
