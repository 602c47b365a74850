/** JSON in pieces, so that a grid or a list of steps is never held as one string. */
import type { Form, Grid, Progress } from '@gridfall/grid-core';
import { writeGrid } from '@gridfall/grid-core/formats';

type Piece = string | Uint8Array | Progress;

const NEWLINE = 10;

/** `JSON.stringify`, which also escapes the characters that steer a terminal or turn its text around. */
export function jsonText(value: unknown): string {
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(
    /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    escape,
  );
}

/** A board of letters, words or emoji has its `symbols` beside it. */
function isGrid(value: object): value is Grid & Pick<Form, 'symbols'> {
  return 'shape' in value && 'data' in value;
}

/** Such as a position or a move, of which there may be millions. */
function isPair(value: unknown): boolean {
  const isPart = (part: unknown): boolean => typeof part === 'number' || isPair(part);
  return Array.isArray(value) && value.length === 2 && value.every(isPart);
}

/** A graph's pile, whose vertices keep their order. */
function* pileChunks(pile: ReadonlyMap<string, number | bigint>): Generator<string> {
  let text = '{';
  let separator = '';
  for (const [name, grains] of pile) {
    text += `${separator}${jsonText(name)}:${grains}`;
    separator = ',';
    if (text.length < 2 ** 16) continue;
    yield text;
    text = '';
  }
  yield `${text}}`;
}

function* pieces(value: unknown): Generator<Piece> {
  if (typeof value === 'function') yield* pieces((value as () => unknown)());
  else if (typeof value === 'bigint') yield value.toString();
  else if (typeof value !== 'object' || value === null) yield jsonText(value ?? null);
  else if (isPair(value)) yield JSON.stringify(value);
  else if (value instanceof Map) yield* pileChunks(value as Map<string, number | bigint>);
  else if (isGrid(value)) {
    for (const chunk of writeGrid(value, {
      notation: 'json',
      layout: 'nested',
      symbols: value.symbols,
    })) {
      yield chunk.at(-1) === NEWLINE ? chunk.subarray(0, -1) : chunk;
    }
  } else if (Symbol.iterator in value) {
    let separator = '';
    yield '[';
    for (const item of value as Iterable<unknown>) {
      yield separator;
      yield* pieces(item);
      separator = ',';
    }
    yield ']';
  } else {
    let separator = '';
    yield '{';
    for (const [key, item] of Object.entries(value)) {
      if (item === undefined) continue;
      yield `${separator}${jsonText(key)}:`;
      yield* pieces(item);
      separator = ',';
    }
    yield '}';
  }
}

/**
 * One line of JSON. A bigint keeps every digit, a `Grid` is nested arrays, any iterable is an
 * array, and a function is called for its value when its turn comes.
 */
export function* jsonChunks(value: unknown): Generator<Piece> {
  yield* pieces(value);
  yield '\n';
}
