/**
 * The endless plane. A box with sinks around it gives the plane's answer as long as its outer ring
 * never topples, so the box is sized from the sand, and enlarged if the ring does topple.
 */
import { GridfallError, type Cells, type Grid, type Position } from '@gridfall/grid-core';
import { MAX_CELLS } from '@gridfall/grid-core/internal';
import { resolveDomain } from './domain';
import { settle } from './settle';
import { neverSettles } from './sinkless';
import { inRows, inSlices, within, type Work } from './work';

/** Rows `top` to `bottom` and columns `left` to `right`, both ends included. */
export type Box = [top: number, left: number, bottom: number, right: number];

export interface SettledPlane {
  readonly grid: Grid<Uint8Array>;
  readonly odometer: Grid;
  readonly origin: Position;
}

/** How far one source spreads on backgrounds 0 to 2, over the root of its grains. Measured. */
const SPREAD = [0.37, 0.48, 0.8];

export function checkBackground(background: number): void {
  if (!Number.isSafeInteger(background) || background < 0) {
    throw new GridfallError('bad-option', 'The background must be a whole number from 0.');
  }
  if (background > 3) {
    throw neverSettles('every cell of its background topples. Use a background of 0, 1 or 2.');
  }
}

/** One toppling in an endless line of 3s sets off the whole line. */
export function exploded(): GridfallError {
  return neverSettles('on a background of 3 the toppling spreads for ever. Use 0, 1 or 2.');
}

/** The cells of `box`, which may reach past the grid, where they are `outside`. */
export function* cut<Data extends Cells>(
  { shape: [rows, cols], data }: Grid<Data>,
  [top, left, bottom, right]: Box,
  outside: number,
): Work<Grid<Data>> {
  const shape = [bottom - top + 1, right - left + 1] as const;
  if (!(shape[0] * shape[1] <= MAX_CELLS)) {
    const reason = `This pile needs more than ${MAX_CELLS} cells of the plane. Use less sand.`;
    throw new GridfallError('limit', reason);
  }
  const cells = new (data.constructor as ArrayConstructor)(shape[0] * shape[1]);
  const filler = Array.isArray(data) ? BigInt(outside) : outside;
  yield* inRows(shape[0], shape[1], (row, col, end) => {
    const inRange = row + top >= 0 && row + top < rows;
    for (; col < end; col++) {
      const inside = inRange && col + left >= 0 && col + left < cols;
      cells[row * shape[1] + col] = inside ? data[(row + top) * cols + col + left] : filler;
    }
  });
  return { shape, data: cells as Data };
}

/** The box around the cells that differ from `background`, if any do. */
export function* boxOf(
  { shape: [rows, cols], data }: Grid,
  background: number,
): Work<Box | undefined> {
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
  return bottom < 0 ? undefined : [top, left, bottom, right];
}

export function widen([top, left, bottom, right]: Box, margin: number): Box {
  return [top - margin, left - margin, bottom + margin, right + margin];
}

/** How far `inner` sticks out of `outer` on its worst side; negative when well inside. */
function overhang(inner: Box, outer: Box): number {
  return Math.max(
    outer[0] - inner[0],
    outer[1] - inner[1],
    inner[2] - outer[2],
    inner[3] - outer[3],
  );
}

/** Stabilizes `grid` laid on a plane whose other cells hold `background`. */
export function* settlePlane(grid: Grid, background: number): Work<SettledPlane> {
  checkBackground(background);
  const [rows, cols] = grid.shape;
  let excess = 0;
  yield* inSlices(rows * cols, (index, end) => {
    for (; index < end; index++) {
      if (grid.data[index] > 3) excess += Number(grid.data[index]) - background;
    }
  });
  const given: Box = [0, 0, rows - 1, cols - 1];
  const spread = background > 2 ? 1 : Math.floor(SPREAD[background] * Math.sqrt(excess)) + 3;
  // The sand of a wide grid usually has a long shore to spread from, so less is tried first.
  let margin = Math.max(1, spread - Math.floor(0.3 * Math.min(rows - 1, cols - 1)));
  for (let done = 0; ; done = (done + 9) / 10, margin = Math.max(spread, margin + (margin >> 1))) {
    const { shape, data } = yield* cut(grid, widen(given, margin), background);
    const settled = yield* within(done, 0.9 + done / 10, settle(data, resolveDomain(shape), true));
    const odometer = { shape, data: settled.odometer };
    const toppled = yield* boxOf(odometer, 0);
    if (toppled && overhang(toppled, [0, 0, shape[0] - 1, shape[1] - 1]) === 0) {
      if (background > 2) throw exploded();
      continue;
    }
    const heights = { shape, data: settled.heights };
    const [row, col] = [margin + (rows >> 1), margin + (cols >> 1)];
    const box = (yield* boxOf(heights, background)) ?? [row, col, row, col];
    const wider = widen(box, toppled ? Math.max(0, overhang(toppled, box)) : 0);
    return {
      grid: yield* cut(heights, box, background),
      odometer: yield* cut(odometer, wider, 0),
      origin: [box[0] - margin, box[1] - margin],
    };
  }
}
