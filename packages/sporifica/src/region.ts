/** Reads the plane of a journey, jumped laps included. */
import { GridfallError, type Grid } from '@gridfall/grid-core';
import { checkShape, MAX_CELLS } from '@gridfall/grid-core/internal';
import { multiplesWithin } from './highway/proof';
import type { Journey } from './journey';
import { badOption } from './options';
import type { PlainWalker } from './walker/plain-walker';
import { joinBoxes, touches, type Box, type Patch, type Task } from './walker/walker';

/** A rectangle of the plane. Its top row and left column count from the start cell. */
export interface Region<Count extends number | bigint = number | bigint> {
  readonly top: Count;
  readonly left: Count;
  readonly rows: Count;
  readonly cols: Count;
}

export function checkRegion(region: Region): Region<bigint> {
  const { top, left, rows, cols } = Object(region) as Region;
  const exact = (value: number | bigint): bigint =>
    typeof value === 'bigint' || Number.isSafeInteger(value)
      ? BigInt(value)
      : badOption('A window is { top, left, rows, cols }, in whole numbers or bigints.');
  return { top: exact(top), left: exact(left), rows: exact(rows), cols: exact(cols) };
}

export function regionOf(box: readonly (number | bigint)[]): Region<bigint> {
  const [top, right, bottom, left] = box.map(BigInt);
  return { top, left, rows: bottom - top + 1n, cols: right - left + 1n };
}

/** `lap` is the walker's next period, wherever laps were jumped along a highway. */
export function boundsOf({ walker, repeat, laps }: Journey, lap?: PlainWalker): Region<bigint> {
  if (!lap || !repeat) return regionOf(walker.bounds);
  const sides = joinBoxes(walker.bounds, lap.box).map((first, side) => {
    const last = BigInt(lap.box[side]) + (laps - 1n) * BigInt(repeat.drift[side & 1]);
    const isFarther = side === 1 || side === 2 ? last > first : last < first;
    return isFarther ? last : first;
  });
  return regionOf(sides);
}

/** Copies the part of a patch that lies in `box`. With a `bias` of 1, cells of 0 are left out. */
function stamp(data: Uint8Array, box: Box, patch: Patch, bias: 0 | 1): void {
  const { top, left, side, cells } = patch;
  const cols = box[1] - box[3] + 1;
  const first = Math.max(box[3], left);
  const count = Math.min(box[1], left + side - 1) - first + 1;
  for (let row = Math.max(box[0], top); row <= Math.min(box[2], top + side - 1); row++) {
    const from = (row - top) * side + first - left;
    const to = (row - box[0]) * cols + first - box[3];
    if (!bias) data.set(cells.subarray(from, from + count), to);
    else
      for (let at = 0; at < count; at++) if (cells[from + at]) data[to + at] = cells[from + at] - 1;
  }
}

/** The walker's own plane, and on it each jumped lap that reaches the region, oldest first. */
export function* readRegion(
  { walker, repeat, laps }: Journey,
  lap: PlainWalker | undefined,
  { top, left, ...size }: Region<bigint>,
): Task<Grid<Uint8Array>> {
  const shape = [Number(size.rows), Number(size.cols)];
  if (shape[0] > 0 && shape[0] * shape[1] > MAX_CELLS) {
    const reason = `${size.rows}x${size.cols} is more cells than a grid holds (16384x16384).`;
    throw new GridfallError('limit', `${reason} Choose a smaller window.`);
  }
  checkShape(shape);
  const data = new Uint8Array(shape[0] * shape[1]);
  // Far from the start these numbers are rounded, but then they touch nothing.
  const boxAt = (row: number, col: number): Box => [
    row,
    col + shape[1] - 1,
    row + shape[0] - 1,
    col,
  ];
  const box = boxAt(Number(top), Number(left));
  for (const patch of walker.patches(box)) {
    stamp(data, box, patch, 0);
    yield;
  }
  if (!lap || !repeat) return { shape, data };

  // Slide the region back along the highway, until it lies beside the lap.
  const [down, across] = repeat.drift;
  const slid = Math.abs(down) > Math.abs(across) ? top / BigInt(down) : left / BigInt(across);
  const near = boxAt(Number(top - slid * BigInt(down)), Number(left - slid * BigInt(across)));
  const rows = multiplesWithin(near[0] - lap.box[2], near[2] - lap.box[0], down);
  const cols = multiplesWithin(near[3] - lap.box[1], near[1] - lap.box[3], across);
  const last = Math.min(rows[1], cols[1], Number(laps - 1n - slid));
  for (let index = Math.max(rows[0], cols[0], Number(-slid)); index <= last; index++) {
    const seen = boxAt(near[0] - index * down, near[3] - index * across);
    for (const tile of lap.tiles.values()) {
      if (!touches(seen, tile.top, tile.left, tile.side)) continue;
      stamp(data, seen, tile, 1);
      yield;
    }
  }
  return { shape, data };
}
