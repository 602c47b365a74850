import { reframe } from '@gridfall/grid-core';
import { cornerOf } from '../../stage/scene';
import type { PileRun, PileState } from './pile-run';

const SINK_PIXEL = [124, 126, 142, 150];
const RIM_PIXEL = [255, 45, 85, 255];

/** An avalanche gets only an outline: filled, a fast rain would be a flashing light. */
function isRim(toppled: Uint8Array, cell: number, cols: number): boolean {
  if (!toppled[cell]) return false;
  const atSide = cell % cols === 0 || cell % cols === cols - 1;
  return atSide || [-cols, -1, 1, cols].some((step) => !toppled[cell + step]);
}

/** Greys the sinks, outlines the cells that `toppled`, and clears the plane where no sand has been. */
export function markCells(
  image: ImageData,
  pile: PileRun,
  { grid, box, odometer }: PileState,
  toppled?: Uint8Array,
): ImageData {
  const { data } = image;
  const live = pile.mask?.data;
  const counts =
    pile.setup.domain === 'plane' &&
    odometer &&
    reframe(odometer.grid, cornerOf(odometer.box), box).data;
  if (!live && !counts && !toppled) return image;
  for (let cell = 0; cell < grid.data.length; cell++) {
    if (live && !live[cell]) data.set(SINK_PIXEL, 4 * cell);
    else if (counts && !counts[cell] && !grid.data[cell]) data[4 * cell + 3] = 0;
    else if (toppled && isRim(toppled, cell, box.cols)) data.set(RIM_PIXEL, 4 * cell);
  }
  return image;
}
