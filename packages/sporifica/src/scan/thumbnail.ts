import { isGridfallError, type Grid, type Shape } from '@gridfall/grid-core';
import { walkTo, type Task, type Walker } from '../walker/walker';
import type { ScanRow } from './scan';

const THUMBNAIL_SIDE = 256;

export function extentOf({ box: [top, right, bottom, left] }: Walker): Shape {
  return [bottom - top + 1, right - left + 1];
}

export function isOutOfMemory(error: unknown): boolean {
  return isGridfallError(error) && error.code === 'limit';
}

/** A highway is proved almost as it starts. To be seen, it is walked until it doubles the picture. */
function* lengthenHighway(walker: Walker, { period, drift }: ScanRow, most: number): Task<void> {
  if (!period || !drift?.some(Boolean)) return;
  const laps = Math.ceil(Math.max(...extentOf(walker)) / Math.max(...drift.map(Math.abs)));
  try {
    yield* walkTo(walker, Math.min(walker.bursts + laps * period, most));
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
  }
}

/** The box of visited cells, thinned. The walker goes no farther than burst `most`. */
export function* thumbnailOf(walker: Walker, row: ScanRow, most: number): Task<Grid<Uint8Array>> {
  yield* lengthenHighway(walker, row, most);
  const extent = extentOf(walker);
  const stride = Math.ceil(Math.max(...extent) / THUMBNAIL_SIDE);
  const [rows, cols] = extent.map((side) => Math.ceil(side / stride));
  const [top, , , left] = walker.box;
  const data = new Uint8Array(rows * cols).map((_, index) =>
    walker.colorAt(top + stride * Math.floor(index / cols), left + stride * (index % cols)),
  );
  return { shape: [rows, cols], data };
}
