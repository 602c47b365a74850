/** JSON in pieces, so that a grid or a list of steps is never held as one string. */
import type { Grid, Progress } from '@gridfall/grid-core';
import { writeGrid } from '@gridfall/grid-core/formats';

type Piece = string | Uint8Array | Progress;

const NEWLINE = 10;

function isGrid(value: object): value is Grid {
  return 'shape' in value && 'data' in value;
}

/** Such as a position or a move, of which there may be millions. */
function isPair(value: unknown): boolean {
  const isPart = (part: unknown): boolean => typeof part === 'number' || isPair(part);
  return Array.isArray(value) && value.length === 2 && value.every(isPart);
}

function* pieces(value: unknown): Generator<Piece> {
  if (typeof value === 'function') yield* pieces((value as () => unknown)());
  else if (typeof value === 'bigint') yield value.toString();
  else if (typeof value !== 'object' || value === null) yield JSON.stringify(value ?? null);
  else if (isPair(value)) yield JSON.stringify(value);
  else if (isGrid(value)) {
    for (const chunk of writeGrid(value, { notation: 'json', layout: 'nested' })) {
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
      yield `${separator}${JSON.stringify(key)}:`;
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
