/** The frames of a .gif. A pile on the plane grows, so each is laid in the box of the last. */
import type { Grid, Position, Progress } from '@gridfall/grid-core';
import { sourceJob, type StabilizeState } from '@gridfall/sandpile';
import type { Frame } from '../io/report';
import { pileFrame } from './picture';

const USUAL_FRAMES = 100;

interface Placed {
  readonly grid: Grid;
  readonly origin: Position;
}

function frameIn(box: Placed, { grid, origin }: Placed, background: number): Grid {
  const { shape } = box.grid;
  const [rows, cols] = grid.shape;
  if (rows === shape[0] && cols === shape[1]) return grid;
  const data = new Uint8Array(shape[0] * shape[1]).fill(background);
  const start = (origin[0] - box.origin[0]) * shape[1] + origin[1] - box.origin[1];
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      data[start + row * shape[1] + col] = Math.min(255, Number(grid.data[row * cols + col]));
    }
  }
  return { shape, data };
}

/** Evenly spaced parallel steps. The run is made twice: first to learn its length. */
export function* topplingFrames(
  states: () => Iterable<StabilizeState>,
  wanted: number | undefined,
  { background = 0, mask }: { readonly background?: number; readonly mask?: Grid },
): Generator<Frame | Progress> {
  let last: StabilizeState | undefined;
  for (last of states()) yield { done: last.step, unit: 'steps' };
  if (!last) return;
  const steps = last.step;
  const count = wanted ?? Math.min(USUAL_FRAMES, steps + 1);
  const stepOf = (frame: number): number =>
    count === 1 ? steps : Math.round((frame * steps) / (count - 1));
  let frame = 0;
  for (const state of states()) {
    for (; frame < count && stepOf(frame) === state.step; frame++) {
      yield pileFrame(frameIn(last, state, background), mask);
    }
    yield { done: steps + state.step, total: 2 * steps + 1 };
  }
}

/** The stable pile as the grains are poured in. */
export function* growthFrames(
  grains: bigint,
  last: Placed,
  count = Math.min(USUAL_FRAMES, Number(grains) + 1),
  background = 0,
): Generator<Frame | Progress> {
  for (let frame = 0; frame < count - 1; frame++) {
    const job = sourceJob((grains * BigInt(frame)) / BigInt(count - 1), { background });
    let step = job.next();
    for (; !step.done; step = job.next()) yield { done: frame, total: count, unit: 'frames' };
    yield { grid: frameIn(last, step.value, background) };
  }
  yield { grid: last.grid };
}
