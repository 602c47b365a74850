/** A moment of a walk, kept to be held against later ones. */
import {
  boxContains,
  boxIntersection,
  boxOf,
  growBox,
  type Box,
  type Position,
} from '@gridfall/grid-core';
import type { Work } from '@gridfall/grid-core/internal';
import { someFilled, type Patch } from '../plane/patch';
import { overlaps } from '../plane/plane';
import type { Ant, Walker } from '../walker/walker';
import { driftSince, type Proof } from './proof';

export interface Mark {
  readonly bursts: number;
  readonly infections: number;
  readonly ants: readonly Ant[];
  readonly census: readonly number[];
  /** All that was not clean in a part of the plane. */
  readonly patches: readonly Patch[];
  /** The row, column and colour of some cells, which rule out most moments at once. */
  readonly probes: readonly number[];
}

/** The cells this near the ant are probed, and in its nearest patches, one of so many filled ones. */
const [NEAR, PROBED_PATCHES, PROBE_GAP] = [2, 32, 61];

export function* takeMark(walker: Walker, within: Box): Work<Mark> {
  const { plane, ant, bursts, infections } = walker;
  const patches: Patch[] = [];
  for (const patch of plane.patches(within)) {
    patches.push(patch);
    yield;
  }
  const near = boxIntersection(growBox(boxOf([1, 1], [ant.row, ant.col]), NEAR), walker.bounds);
  const probes = Array.from({ length: near.rows * near.cols }, (_, at) => {
    const [row, col] = [near.top + Math.floor(at / near.cols), near.left + (at % near.cols)];
    return [row, col, plane.colorAt(row, col)];
  });
  const distanceOf = ({ top, left }: Patch): number =>
    Math.abs(top - ant.row) + Math.abs(left - ant.col);
  for (const patch of patches
    .toSorted((a, b) => distanceOf(a) - distanceOf(b))
    .slice(0, PROBED_PATCHES)) {
    let filled = 0;
    someFilled(patch, within, (row, col, color) => {
      if (filled++ % PROBE_GAP === 0) probes.push([row, col, color]);
    });
  }
  const ants = walker.ants.map((each) => ({ ...each }));
  return {
    bursts,
    infections,
    ants,
    census: yield* plane.census(),
    patches,
    probes: probes.flat(),
  };
}

/** The drift since a mark, if the ants and the probed cells in `within` are as they were. */
export function resembles(
  { ants, probes }: Mark,
  walker: Walker,
  within?: Box,
): Position | undefined {
  const drift = driftSince(ants, walker);
  for (let at = 0; drift && at < probes.length; at += 3) {
    if (within && !boxContains(within, probes[at], probes[at + 1])) continue;
    if (walker.plane.colorAt(probes[at] + drift[0], probes[at + 1] + drift[1]) !== probes[at + 2])
      return undefined;
  }
  return drift;
}

/**
 * A proof, if the plane holds in `within`, moved by the drift, just what the mark did. The ants must have
 * read nothing outside `within` since the mark, and the moved box must lie inside it.
 */
export function* proveSince(mark: Mark, walker: Walker, within: Box): Work<Proof | undefined> {
  const { plane } = walker;
  const drift = resembles(mark, walker, within);
  if (!drift || walker.bursts === mark.bursts) return undefined;
  const moved = { ...within, top: within.top + drift[0], left: within.left + drift[1] };
  if (overlaps(plane.dropped, moved)) return undefined;
  // Every filled cell of the mark is found again, and there are no more.
  let filled = 0;
  for (const patch of mark.patches) {
    if (
      someFilled(
        patch,
        within,
        (row, col, color) => (filled++, plane.colorAt(row + drift[0], col + drift[1]) !== color),
      )
    )
      return undefined;
    yield;
  }
  for (const patch of plane.patches(moved)) {
    if (someFilled(patch, moved, () => --filled < 0)) return undefined;
    yield;
  }
  const census = (yield* plane.census()).map((count, color) => count - mark.census[color]);
  const repeat = {
    period: walker.bursts - mark.bursts,
    drift,
    infections: walker.infections - mark.infections,
    census,
  };
  return { repeat, since: mark.bursts };
}
