/** Makes a report's picture, with the flags that every command shares. */
import type { Progress, Shape } from '@gridfall/grid-core';
import * as render from '@gridfall/render';
import type { Chunks } from '../io/chunks';
import type { Frame, Picture, Report } from '../io/report';
import type { OutputFlags } from '../options';
import { Failure } from '../terminal/failure';

type Format = 'png' | 'svg' | 'gif';

/** A GIF aims to last this long, within the bounds on a frame's time. */
const FILM_MS = 6000;
const [QUICKEST_MS, SLOWEST_MS, CANDY_MS] = [50, 500, 450];
/** The frames of a grid this small are counted ahead, to pace them. */
const COUNTED_CELLS = 2 ** 16;

export function checkPicture(format: Format, shape: Shape, flags: OutputFlags): void {
  render.checkPicture(format, shape, flags);
}

function stillOf({ picture, grid }: Report): Frame | undefined {
  return picture?.still?.() ?? (grid && { grid });
}

function* largestOf({ grid: { data } }: Frame): Generator<Progress, number | bigint> {
  let largest: number | bigint = 0;
  for (let at = 0; at < data.length; at++) {
    if (data[at] > largest) largest = data[at];
    if (at % 2 ** 20 === 0) yield { done: 0 };
  }
  return largest;
}

/** Takes copies of the first frames, until there are enough to play at the quickest pace. */
function* lookAhead(source: Iterator<Frame | Progress>): Generator<Progress, [Frame[], number]> {
  const enough = FILM_MS / QUICKEST_MS;
  const frames: Frame[] = [];
  while (frames.length < enough) {
    const step = source.next();
    if (step.done) return [frames, frames.length];
    if (!('grid' in step.value)) yield { done: 0 };
    else if (step.value.grid.data.length > COUNTED_CELLS) return [[step.value], enough / 2];
    else frames.push(structuredClone(step.value));
  }
  return [frames, enough];
}

function* animate(
  report: Report,
  frames: NonNullable<Picture['frames']>,
  options: render.GifOptions,
): Generator<Uint8Array | Progress> {
  // A gradient ends at the largest value of the end, which the first frame has yet to reach.
  const { subject, palette } = options;
  const end =
    subject === 'odometer' || (subject === 'ant' && palette) ? stillOf(report) : undefined;
  const largest = end && (yield* largestOf(end));
  const source = frames(options.frames)[Symbol.iterator]();
  const [early, count] = options.frames ? [[], options.frames] : yield* lookAhead(source);
  const paced = Math.max(QUICKEST_MS, Math.min(SLOWEST_MS, Math.round(FILM_MS / count)));
  const delay = subject === 'candy' && !options.frames ? CANDY_MS : paced;
  function* all(): Generator<Frame | Progress> {
    yield* early;
    yield* { [Symbol.iterator]: () => source };
  }
  yield* render.gifChunks(all(), { ...options, largest, delay });
}

export function encodePicture(format: Format, report: Report, flags: OutputFlags): Chunks {
  const { scale, palette, frames } = flags;
  const options = { subject: report.picture?.subject, scale, palette };
  if (format === 'gif' && report.picture?.frames) {
    return animate(report, report.picture.frames, { ...options, frames });
  }
  const still = stillOf(report);
  if (!still) throw new Failure(`This result cannot be saved as .${format}.`);
  if (format === 'png') return render.pngChunks(still, options);
  if (format === 'svg') return render.svgChunks(still, options);
  render.checkPicture(format, still.grid.shape, flags);
  return render.gifChunks(new Array<Frame>(frames ?? 1).fill(still), options);
}
