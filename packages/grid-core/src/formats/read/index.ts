/** The forgiving reader: any form in, one grid out. */
import { GridfallError, isGridfallError, type Place } from '../../errors';
import { checkShape, type Shape } from '../../grid';
import { runJob, type Job } from '../../job';
import { isBytes } from '../decode';
import { Backlog } from './backlog';
import { chunksOf } from './chunks';
import { Cursor, type Pausing } from './cursor';
import { readNpy } from './npy';
import { isNpy } from './npy-header';
import { CellFound, Reading } from './reading';
import { readText } from './text';
import type { ReadOptions, ReadResult, ReadSource } from './types';

function checkOptions({ shape, header, digits, maps }: ReadOptions): ReadOptions {
  if (shape !== undefined) checkShape(shape);
  for (const [name, value] of Object.entries<unknown>({ header, digits, maps })) {
    if (value !== undefined && typeof value !== 'boolean') {
      throw new GridfallError('bad-option', `The option ${name} must be true or false.`);
    }
  }
  return { shape: shape && [shape[0], shape[1]], header, digits, maps };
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
      Array.from(readText(new Reading(new Cursor(kept.values()), options, row * cols + col)));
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
): Pausing<Omit<ReadResult, 'placeOf'>> {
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
  const checked = checkOptions(options ?? {});
  const total = isBytes(source) ? source.length : undefined;
  let done = 0;
  const chunks = chunksOf(source, (bytes) => (done += bytes));
  try {
    const backlog = new Backlog(chunks);
    const work = readChunks(backlog, checked, { length: total });
    for (;;) {
      const step = backlog.fill() ? work.next() : undefined;
      if (step?.done) {
        const { grid, form } = step.value;
        const kept = form.notation === 'npy' ? [] : backlog.kept;
        return { ...step.value, placeOf: placeFinder(kept, checked, grid.shape) };
      }
      yield { done, total, unit: 'bytes' };
    }
  } finally {
    chunks.return();
  }
}

/** Reads a table, a literal, a map or a .npy file, as people save or type them. */
export function readGrid(source: ReadSource, options?: ReadOptions): ReadResult {
  return runJob(readGridJob(source, options));
}
