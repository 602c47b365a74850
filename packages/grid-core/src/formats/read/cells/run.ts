/**
 * The tight loop of tables and literals. It takes only cells that are plainly right, and stops
 * before anything else. So it never refuses or notes: the cell-by-cell readers do that.
 */
import { LETTER_E, PLUS, POINT, QUOTE, SPACE, ZERO } from '../../ascii';
import type { Reading } from './reading';

/** Where the last call of `scanDecimals` stopped. */
let decimalsEnd = 0;

/** The value of `4.0`, `4.` or `1.2000e+01`, given its part before the point, or else Infinity. */
function scanDecimals(bytes: Uint8Array, point: number, whole: number, doubts: boolean): number {
  let end = point + 1;
  let lastNonzero = point;
  for (let digit; (digit = bytes[end] - ZERO) >>> 0 < 10; end++) if (digit > 0) lastNonzero = end;
  const places = end - point - 1;
  let exponent = 0;
  if (bytes[end] === LETTER_E && bytes[end + 1] === PLUS) {
    const tens = bytes[end + 2] - ZERO;
    const ones = bytes[end + 3] - ZERO;
    if (tens >>> 0 > 9 || ones >>> 0 > 9) return Infinity;
    exponent = 10 * tens + ones;
    end += 4;
  } else if (doubts && places === 3) return Infinity;
  if (places > 99 || exponent > places || lastNonzero > point + exponent) return Infinity;
  for (let at = point + 1; at <= point + exponent; at++) whole = 10 * whole + (bytes[at] - ZERO);
  decimalsEnd = end;
  return whole;
}

/** What `scanRun` took: nothing, cells and a separator after the last, or cells up to a closer. */
export type Run = 'none' | 'open' | 'closed';

/** Reads cells that are each followed by `separator`, and perhaps a last one before a closer. */
export function scanRun(reading: Reading, separator: number, closers: Uint8Array): Run {
  const { cursor, store, stop } = reading;
  const { bytes } = cursor;
  const { numbers, largest } = store;
  let { count } = store;
  let { at } = cursor;
  let closed = false;
  while (count < stop) {
    let next = at;
    let byte = bytes[next];
    while (byte === SPACE) byte = bytes[++next];
    const quoted = byte === QUOTE;
    if (quoted) byte = bytes[++next];
    let value = byte - ZERO;
    if (value >>> 0 > 9) break;
    byte = bytes[++next];
    if (byte !== separator || quoted) {
      if (value > 0) {
        for (; (byte - ZERO) >>> 0 < 10; byte = bytes[++next]) value = 10 * value + (byte - ZERO);
      }
      if (byte === POINT) {
        value = scanDecimals(bytes, next, value, reading.doubtsThousands);
        next = decimalsEnd;
        byte = bytes[next];
      }
      if (quoted) {
        if (byte !== QUOTE) break;
        byte = bytes[++next];
      }
      if (value > largest || (byte !== separator && !closers[byte])) break;
      closed = byte !== separator;
    }
    numbers[count++] = value;
    at = closed ? next : next + 1;
    if (closed) break;
  }
  const taken = count > store.count;
  store.count = count;
  cursor.at = at;
  return closed ? 'closed' : taken ? 'open' : 'none';
}
