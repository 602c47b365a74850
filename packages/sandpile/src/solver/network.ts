/**
 * A layout as a network of conductors, which is the form that multigrid can halve again and again
 * whatever the mask. A mirror is an edge that no current crosses; a cell on it counts for half.
 */
import type { Work } from '@gridfall/grid-core/internal';
import { fillGhosts, fold, indexOf, inRuns, makeAxis, makeLayout } from './layout';
import type { Axis, Layout, Problem } from './layout';

export interface Network {
  readonly layout: Layout;
  /** The conductance from each cell to the next on its right, the next below, and the sink. */
  readonly right: Float32Array;
  readonly down: Float32Array;
  /** All that leaves a cell: to its four neighbours and to the sink. 0 for a masked cell. */
  readonly total: Float64Array;
  readonly potential: Float64Array;
  readonly current: Float64Array;
}

export function shareOf({ size, kept }: Axis, place: number): number {
  return kept < size && 2 * place === size - 1 ? 0.5 : 1;
}

function emptyNetwork(rows: Axis, cols: Axis, divisor: number): Network {
  const plain = ({ size, kept, wraps }: Axis): Axis =>
    makeAxis(Math.ceil(kept / divisor), wraps && kept === size && kept > divisor, false);
  const layout = makeLayout(plain(rows), plain(cols), false);
  const [right, down] = [0, 1].map(() => new Float32Array(layout.length));
  const [total, potential, current] = [0, 1, 2].map(() => new Float64Array(layout.length));
  return { layout, right, down, total, potential, current };
}

function toNeighbors({ right, down, layout }: Network, index: number): number {
  return right[index] + right[index - 1] + down[index] + down[index - layout.stride];
}

/** Takes `total` from the conductance to the sink alone to the full sum. */
function* complete(network: Network, toSink: (sum: number) => number): Work<Network> {
  const { layout, right, down, total } = network;
  fillGhosts(layout, right);
  fillGhosts(layout, down);
  yield* inRuns(layout, (index, end) => {
    for (; index < end; index++) total[index] = toSink(total[index]) + toNeighbors(network, index);
  });
  return network;
}

export function* networkOf({ layout, sinks }: Problem): Work<Network> {
  const { rows, cols } = layout;
  const network = emptyNetwork(rows, cols, 1);
  const { right, down, total } = network;
  const isSink = (row: number, col: number): boolean =>
    row < 0 || col < 0 || sinks?.[indexOf(layout, row, col)] === 1;
  yield* inRuns(layout, (index, end, row, col) => {
    const [above, below, height] = [fold(rows, row - 1), fold(rows, row + 1), shareOf(rows, row)];
    const goesDown = fold(network.layout.rows, row + 1) >= 0;
    for (; index < end; index++, col++) {
      if (isSink(row, col)) continue;
      const width = shareOf(cols, col);
      const [sinkBelow, sinkRight] = [isSink(below, col), isSink(row, fold(cols, col + 1))];
      if (goesDown && !sinkBelow) down[index] = width;
      if (fold(network.layout.cols, col + 1) >= 0 && !sinkRight) right[index] = height;
      const sinkEdges =
        +sinkBelow + +sinkRight + +isSink(above, col) + +isSink(row, fold(cols, col - 1));
      total[index] = sinkEdges * width * height;
    }
  });
  return yield* complete(network, (sum) => sum);
}

/** Merges 2×2 cells. A merged edge is twice as long, and a sink lies half a cell further off. */
export function* coarserNetwork(fine: Network): Work<Network> {
  const { rows, cols } = fine.layout;
  const coarse = emptyNetwork(rows, cols, 2);
  const { layout, right, down, total } = coarse;
  const crosses = (place: number, { size }: Axis): boolean =>
    size > 2 && (place % 2 === 1 || place === size - 1);
  yield* inRuns(fine.layout, (index, end, row, col) => {
    for (; index < end; index++, col++) {
      const merged = indexOf(layout, row >> 1, col >> 1);
      total[merged] += fine.total[index] - toNeighbors(fine, index);
      if (crosses(col, cols)) right[merged] += fine.right[index] / 2;
      if (crosses(row, rows)) down[merged] += fine.down[index] / 2;
    }
  });
  return yield* complete(coarse, (sum) => (sum > 0 ? (4 * sum) / (4 + sum) : 0));
}
