/**
 * Which part of the endless plane to show. The stage counts cells in doubles, so far down a highway
 * its coordinates are taken from an anchor near the carrier.
 */
import { boxIntersection, boxOf, boxUnion, growBox, type Box } from '@gridfall/grid-core';
import type { CarrierRecord, Region } from '@gridfall/sporifica';

export type Anchor = readonly [row: bigint, col: bigint];

const ANCHOR_STEP = 2n ** 24n;
/** The side of the largest picture of the plane. */
const LARGEST = 3072;
/** A trail that is longer than this and mostly empty is a highway, best seen from the carrier. */
const LONG = 260;
const SPARSE = 0.05;
const FOLLOWED = 128;
const SMALLEST: Box = { top: -4, left: -4, rows: 9, cols: 9 };

export function anchorOf([row, col]: Anchor): Anchor {
  return [(row / ANCHOR_STEP) * ANCHOR_STEP, (col / ANCHOR_STEP) * ANCHOR_STEP];
}

/** A region from the anchor, cut off where doubles could no longer count it. */
export function fromAnchor(region: Region<bigint>, [row, col]: Anchor): Box {
  const near = (count: bigint): number => Math.min(Math.max(Number(count), -(2 ** 41)), 2 ** 41);
  const [top, left] = [near(region.top - row), near(region.left - col)];
  const bottom = near(region.top + region.rows - row);
  return { top, left, rows: bottom - top, cols: near(region.left + region.cols - col) - left };
}

export function toRegion({ top, left, rows, cols }: Box, [row, col]: Anchor): Region {
  return { top: BigInt(top) + row, left: BigInt(left) + col, rows, cols };
}

/** The whole trail if it can be seen at once, and else the carrier's surroundings. */
export function focusOf({ bounds, census, position }: CarrierRecord, anchor: Anchor): Box {
  const trail = fromAnchor(bounds, anchor);
  const side = Math.max(trail.rows, trail.cols);
  const isSparse = Number(census.reduce((a, b) => a + b, 0n)) < SPARSE * side * side;
  if (side <= LONG || (side <= LARGEST && !isSparse)) return boxUnion(growBox(trail, 1), SMALLEST);
  // In steps, so that the picture does not shake with the carrier.
  const corner = (part: 0 | 1): number =>
    16 * Math.round(Number(position[part] - anchor[part]) / 16) - FOLLOWED / 2;
  return boxOf([FOLLOWED, FOLLOWED], [corner(0), corner(1)]);
}

/** The part of the trail within `wanted`, cut down around its middle to the largest picture. */
export function clip(trail: Box, wanted: Box): Box {
  const { top, left, rows, cols } = boxIntersection(trail, wanted);
  if (rows === 0 || cols === 0) return boxOf([1, 1], [wanted.top, wanted.left]);
  const trim = (side: number): number => Math.max(Math.ceil((side - LARGEST) / 2), 0);
  return boxOf(
    [rows - 2 * trim(rows), cols - 2 * trim(cols)],
    [top + trim(rows), left + trim(cols)],
  );
}
