import type { Grid, Progress } from '@gridfall/grid-core';
import type { Frame } from '../io/report';

/** Without a count, a film of more states than this skips some. */
const MOST_FRAMES = 200;

/** Evenly spaced frames from the first state to the last. The states are run twice, to count them. */
export function* film(states: () => Iterable<Grid>, count?: number): Generator<Frame | Progress> {
  let total = 0;
  for (const counted = states()[Symbol.iterator](); !counted.next().done; total++) {
    yield { done: 0 };
  }
  const frames = count ?? Math.min(total, MOST_FRAMES);
  const stateOf = (frame: number): number =>
    frames === 1 ? total - 1 : Math.round((frame * (total - 1)) / (frames - 1));
  let frame = 0;
  let at = 0;
  for (const grid of states()) {
    for (; frame < frames && stateOf(frame) === at; frame++) yield { grid };
    at++;
    yield { done: frame, total: frames };
  }
}
