/**
 * The endless plane. A box with sinks around it gives the plane's answer as long as its outer ring
 * never topples, so the box is sized from the sand, and enlarged if the ring does topple.
 */
import { boxOf, GridfallError, growBox } from '@gridfall/grid-core';
import type { Box, Cells, Grid, Position } from '@gridfall/grid-core';
import { inRows, inSlices, MAX_CELLS, reframeWork, within } from '@gridfall/grid-core/internal';
import type { Work } from '@gridfall/grid-core/internal';
import { exploded } from '../domain/background';
import { resolveDomain } from '../domain/domain';
import { settle } from './settle';

export interface SettledPlane {
  readonly grid: Grid<Uint8Array>;
  readonly odometer: Grid;
  readonly origin: Position;
}

/** How far one source spreads on backgrounds 0 to 2, over the root of its grains. Measured. */
const SPREAD = [0.37, 0.48, 0.8];

/** The cells of `box`, which may reach past the grid, where they are `outside`. */
export function cut<Data extends Cells>(
  grid: Grid<Data>,
  box: Box,
  outside: number,
): Work<Grid<Data>> {
  if (box.rows * box.cols <= MAX_CELLS) return reframeWork(grid, [0, 0], box, outside);
  const reason = `This pile needs more than ${MAX_CELLS} cells of the plane. Use less sand.`;
  throw new GridfallError('limit', reason);
}

/** The box around the cells that differ from `background`, if any do. */
function* usedBox({ shape: [rows, cols], data }: Grid, background: number): Work<Box | undefined> {
  let [top, left, bottom, right] = [rows, cols, -1, -1];
  yield* inRows(rows, cols, (row, col, end) => {
    for (; col < end; col++) {
      if (Number(data[row * cols + col]) === background) continue;
      if (row < top) top = row;
      if (col < left) left = col;
      if (col > right) right = col;
      bottom = row;
    }
  });
  return bottom < 0 ? undefined : boxOf([bottom - top + 1, right - left + 1], [top, left]);
}

/** How far `inner` sticks out of `outer` on its worst side; negative when well inside. */
function overhang(inner: Box, outer: Box): number {
  return Math.max(
    outer.top - inner.top,
    outer.left - inner.left,
    inner.top + inner.rows - outer.top - outer.rows,
    inner.left + inner.cols - outer.left - outer.cols,
  );
}

/** Stabilizes `grid` laid on a plane whose other cells hold `background`. */
export function* settlePlane(grid: Grid, background: number): Work<SettledPlane> {
  const [rows, cols] = grid.shape;
  let excess = 0;
  yield* inSlices(rows * cols, (index, end) => {
    for (; index < end; index++) {
      if (grid.data[index] > 3) excess += Number(grid.data[index]) - background;
    }
  });
  const spread = background > 2 ? 1 : Math.floor(SPREAD[background] * Math.sqrt(excess)) + 3;
  // The sand of a wide grid usually has a long shore to spread from, so less is tried first.
  let margin = Math.max(1, spread - Math.floor(0.3 * Math.min(rows - 1, cols - 1)));
  for (let done = 0; ; done = (done + 9) / 10, margin = Math.max(spread, margin + (margin >> 1))) {
    const { shape, data } = yield* cut(grid, growBox(boxOf(grid.shape), margin), background);
    const settling = settle(data, resolveDomain(shape), { withOdometer: true });
    const settled = yield* within(done, 0.9 + done / 10, settling);
    const odometer = { shape, data: settled.odometer };
    const toppled = yield* usedBox(odometer, 0);
    if (toppled && overhang(toppled, boxOf(shape)) === 0) {
      if (background > 2) throw exploded();
      continue;
    }
    const heights = { shape, data: settled.heights };
    const [row, col] = [margin + (rows >> 1), margin + (cols >> 1)];
    const box = (yield* usedBox(heights, background)) ?? boxOf([1, 1], [row, col]);
    const wider = growBox(box, toppled ? Math.max(0, overhang(toppled, box)) : 0);
    return {
      grid: yield* cut(heights, box, background),
      odometer: yield* cut(odometer, wider, 0),
      origin: [box.top - margin, box.left - margin],
    };
  }
}
