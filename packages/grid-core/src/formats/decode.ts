/** Text as editors and shells save it: UTF-8 with or without a byte order mark, or UTF-16. */
import { GridfallError } from '../errors';
import { MAX_STRING_LENGTH } from '../limits';

/** Not `instanceof`, which fails for an array from another realm, such as a frame or a test VM. */
export function isBytes(value: unknown): value is Uint8Array {
  return Object.prototype.toString.call(value) === '[object Uint8Array]';
}

export function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

/** The text of a file, without its byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  if (!isBytes(bytes)) throw new GridfallError('bad-option', 'Pass the bytes as a Uint8Array.');
  if (bytes.length > MAX_STRING_LENGTH) {
    const reason = `This file has more than ${MAX_STRING_LENGTH} bytes. Use a smaller one.`;
    throw new GridfallError('limit', reason);
  }
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}
