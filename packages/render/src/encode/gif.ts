/** A looping GIF with one table of colours. Each frame holds only the box of cells that changed. */
import { GridfallError, runJob, type Job, type Progress } from '@gridfall/grid-core';
import { openFrame, type FrameInput } from '../picture/frame';
import { checkFrames, checkPicture, checkWhole, type PictureOptions } from '../picture/size';
import { collect, type ByteChunks } from './bytes';
import { filmJob, frameDelay, TRAILER, type Film } from './film';

export interface GifOptions extends PictureOptions {
  /** Milliseconds a frame, from 20. It is 80 unless given. */
  readonly delay?: number;
  /** Milliseconds that the last frame stays. It is 1500 unless given, or `delay` if that is more. */
  readonly hold?: number;
  /** How many frames will come. It gives progress a total, and has too many refused at once. */
  readonly frames?: number;
}

/** Frames of one shape. A slow source may put its progress among them, to keep the job lively. */
type Frames = Iterable<FrameInput | Progress>;

const LONGEST_DELAY = 655_350;

function isProgress(item: unknown): item is Progress {
  return typeof item === 'object' && item !== null && 'done' in item && !('grid' in item);
}

function* encode(frames: Frames, options: GifOptions, delay: number, hold: number): ByteChunks {
  let film: Film | undefined;
  // A frame waits for the next, since its delay comes before it and the last one's is longer.
  let waiting: Uint8Array | undefined;
  let done = 0;
  const progress = (): Progress => ({ done, total: options.frames, unit: 'frames' });
  function* counted<Result>(job: Generator<unknown, Result, void>): Job<Result> {
    for (let step = job.next(); ; step = job.next()) {
      if (step.done) return step.value;
      yield progress();
    }
  }
  for (const item of frames) {
    if (!isProgress(item)) {
      const frame = openFrame(item);
      if (!film) {
        const size = checkPicture('gif', frame.grid.shape, options);
        film = yield* counted(filmJob(frame.grid, size, options));
        yield film.header();
      }
      checkFrames(done + 1, film.size);
      if (waiting) yield* [frameDelay(delay), waiting];
      waiting = yield* counted(film.add(frame));
      done++;
    }
    yield progress();
  }
  if (!waiting) throw new GridfallError('empty', 'A GIF needs at least one frame.');
  yield* [frameDelay(hold), waiting, Uint8Array.of(TRAILER)];
}

/** `gif` in pieces, with progress among them. Each frame is drawn before the next is asked for. */
export function gifChunks(frames: Frames, options: GifOptions = {}): ByteChunks {
  if (typeof frames === 'string' || !(Symbol.iterator in Object(frames))) {
    throw new GridfallError('bad-option', 'Pass the frames as an array or an iterable of grids.');
  }
  const { delay = 80, hold = Math.max(delay, 1500) } = options;
  checkWhole('delay', delay, 20, LONGEST_DELAY);
  checkWhole('hold', hold, 20, LONGEST_DELAY);
  const count = Array.isArray(frames) ? frames.filter((item) => !isProgress(item)).length : 0;
  return encode(frames, count > 0 ? { ...options, frames: count } : options, delay, hold);
}

export function gifJob(frames: Frames, options?: GifOptions): Job<Uint8Array<ArrayBuffer>> {
  return collect(gifChunks(frames, options));
}

/** The bytes of a looping GIF, with one frame for each that is given. */
export function gif(frames: Frames, options?: GifOptions): Uint8Array<ArrayBuffer> {
  return runJob(gifJob(frames, options));
}
