import { isGridfallError, type Grid, type Shape } from '@gridfall/grid-core';
import type { Work } from '@gridfall/grid-core/internal';
import type { Repeat } from '../highway/proof';
import { walkTo, type Walker } from '../walker/walker';

const THUMBNAIL_SIDE = 256;

/** The period and drift of a rule's highway, if it has one. */
type Outcome = Partial<Pick<Repeat, 'period' | 'drift'>>;

export function extentOf({ box }: Walker): Shape {
  return [box.rows, box.cols];
}

export function isOutOfMemory(error: unknown): boolean {
  return isGridfallError(error) && error.code === 'limit';
}

/** A highway is proved almost as it starts. To be seen, it is walked until it doubles the picture. */
function* lengthenHighway(walker: Walker, { period, drift }: Outcome, most: number): Work<void> {
  if (!period || !drift?.some(Boolean)) return;
  const laps = Math.ceil(Math.max(...extentOf(walker)) / Math.max(...drift.map(Math.abs)));
  try {
    yield* walkTo(walker, Math.min(walker.bursts + laps * period, most));
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
  }
}

/** The box of visited cells, thinned. The walker goes no farther than burst `most`. */
export function* thumbnailOf(walker: Walker, row: Outcome, most: number): Work<Grid<Uint8Array>> {
  yield* lengthenHighway(walker, row, most);
  const extent = extentOf(walker);
  const stride = Math.ceil(Math.max(...extent) / THUMBNAIL_SIDE);
  const [rows, cols] = extent.map((side) => Math.ceil(side / stride));
  const { top, left } = walker.box;
  const data = new Uint8Array(rows * cols).map((_, index) =>
    walker.colorAt(top + stride * Math.floor(index / cols), left + stride * (index % cols)),
  );
  return { shape: [rows, cols], data };
}
