/** The forgiving reader: any form in, one grid out. */
import { isGridfallError, type Place } from '../../errors';
import { checkShape, type Shape } from '../../grid';
import { option } from '../../internal/field';
import type { Work } from '../../internal/work';
import { relay, runJob, type Job } from '../../job';
import { isBytes } from '../decode';
import { readText } from './body/text';
import { chunksOf } from './bytes/chunks';
import { Cursor } from './bytes/cursor';
import { ReadAhead } from './bytes/read-ahead';
import { CellFound, Reading } from './cells/reading';
import { isNpy } from './npy/header';
import { readNpy } from './npy/npy';
import type { ReadOptions, ReadResult, ReadSource } from './types';

function checkOptions(options?: ReadOptions): ReadOptions {
  const shape = options?.shape;
  if (shape !== undefined) checkShape(shape);
  return {
    shape: shape && [shape[0], shape[1]],
    header: option(options, 'header').flag(),
    digits: option(options, 'digits').flag(),
    maps: option(options, 'maps').flag(),
  };
}

/** Keeping a place for every cell would cost more than the cells, so the text is read again. */
function placeFinder(
  kept: Uint8Array[],
  options: ReadOptions,
  [rows, cols]: Shape,
): ReadResult['placeOf'] {
  return (row, col): Place | undefined => {
    const inside = (index: number, side: number): boolean =>
      Number.isInteger(index) && index >= 0 && index < side;
    if (!inside(row, rows) || !inside(col, cols)) return undefined;
    try {
      runJob(readText(new Reading(new Cursor(kept.values()), options, row * cols + col)));
    } catch (error) {
      if (error instanceof CellFound) return error.place;
      if (!isGridfallError(error)) throw error;
    }
    return undefined;
  };
}

/** With `plain`, every cell goes the slow way: the twin that tests hold the tight loops to. */
export function* readChunks(
  chunks: Iterator<Uint8Array, void>,
  options: ReadOptions,
  { length, plain }: { length?: number; plain?: boolean },
): Work<Omit<ReadResult, 'placeOf'>> {
  const cursor = new Cursor(chunks);
  if (isNpy(cursor)) {
    const grid = yield* readNpy(cursor, options.shape, length);
    return { grid, form: { notation: 'npy' }, notes: [] };
  }
  const reading = new Reading(cursor, options, Infinity, plain);
  const { shape, form } = yield* readText(reading);
  const { carrier, origin } = reading;
  return {
    grid: { shape, data: reading.store.cells() },
    form,
    notes: reading.notes(),
    ...(carrier && { carrier }),
    ...(origin && { origin }),
  };
}

/**
 * `readGrid` as a job. Its progress counts the bytes taken from the source. A source that has nothing
 * yet may give an empty chunk: the job then yields at once, so that its caller can wait for more.
 */
export function* readGridJob(source: ReadSource, options?: ReadOptions): Job<ReadResult> {
  const checked = checkOptions(options);
  const total = isBytes(source) ? source.length : undefined;
  let done = 0;
  const chunks = chunksOf(source, (bytes) => (done += bytes));
  try {
    const input = new ReadAhead(chunks);
    function* refill(): Job<void> {
      do yield { done, total, unit: 'bytes' };
      while (!input.fill());
    }
    if (!input.fill()) yield* refill();
    const read = yield* relay(readChunks(input, checked, { length: total }), refill);
    const kept = read.form.notation === 'npy' ? [] : input.kept;
    return { ...read, placeOf: placeFinder(kept, checked, read.grid.shape) };
  } finally {
    chunks.return();
  }
}

/**
 * Reads a table, a literal, a map or a .npy file, as people save or type them.
 *
 * @param source - A text, a file's bytes, or its chunks.
 * @throws `syntax`, `ragged`, `bad-cell`, `bad-shape`, `empty` or `limit`, with the line and
 * column.
 * @example
 * const { grid, form, notes } = readGrid('a;b\n4;5\n2;3');
 */
export function readGrid(source: ReadSource, options?: ReadOptions): ReadResult {
  return runJob(readGridJob(source, options));
}
