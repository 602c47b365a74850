/** Poisson's equation by conjugate gradients, each step steered by one multigrid cycle. */
import { fill, type Work } from '../work';
import { fillGhosts, gain, indexOf, inRuns, type Pile } from './lattice';
import { coarserNetwork, networkOf, shareOf, type Network } from './network';

/** A maze can take many steps. Stopping short costs time later, never the answer. */
const MOST_STEPS = 300;
/** The search ends with the first step that moves no cell by more topplings than this. */
const TOLERANCE = 8;

function inflow(
  { right, down, lattice: { stride } }: Network,
  at: Float64Array,
  index: number,
): number {
  const across = right[index] * at[index + 1] + right[index - 1] * at[index - 1];
  return across + down[index] * at[index + stride] + down[index - stride] * at[index - stride];
}

/** Balances the cells of one colour of the chessboard. */
function* smooth(network: Network, color: number): Work<void> {
  const { lattice, total, potential, current } = network;
  yield* inRuns(lattice, (index, end, row, col) => {
    for (index += (row + col + color) & 1; index < end; index += 2) {
      if (total[index] === 0) continue;
      potential[index] = (current[index] + inflow(network, potential, index)) / total[index];
    }
  });
  fillGhosts(lattice, potential);
}

/** Finds roughly the potential that drives each cell's current. */
function* cycle(networks: Network[], depth: number): Work<void> {
  const network = networks[depth];
  const coarse = networks.at(depth + 1);
  const { lattice, total, potential, current } = network;
  yield* fill(potential, 0);
  yield* smooth(network, 0);
  if (!coarse) return;
  yield* smooth(network, 1);
  yield* fill(coarse.current, 0);
  // Only the first colour is out of balance, and only the first colour's correction is kept.
  yield* inRuns(lattice, (index, end, row, col) => {
    const odd = (row + col) & 1;
    let merged = indexOf(coarse.lattice, row >> 1, col >> 1);
    for (index += odd; index < end; index += 2) {
      coarse.current[merged++] +=
        current[index] + inflow(network, potential, index) - total[index] * potential[index];
    }
  });
  yield* cycle(networks, depth + 1);
  yield* inRuns(lattice, (index, end, row, col) => {
    let merged = indexOf(coarse.lattice, row >> 1, col >> 1);
    for (index += (row + col) & 1; index < end; index += 2, merged++) {
      if (total[index] > 0) potential[index] += coarse.potential[merged];
    }
  });
  fillGhosts(lattice, potential);
  yield* smooth(network, 1);
  yield* smooth(network, 0);
}

/**
 * Moves `odometer` close to the real-valued one that would leave the pile with these `heights`,
 * and uses `heights` up.
 */
export function* fitOdometer(
  pile: Pile,
  heights: Float64Array,
  odometer: Float64Array,
): Work<void> {
  const { lattice, sand } = pile;
  const finest = yield* networkOf(pile);
  const networks = [finest];
  for (let last = finest; last.lattice.length > 9; networks.push(last)) {
    last = yield* coarserNetwork(last);
  }
  const { total, potential, current } = finest;
  yield* inRuns(lattice, (index, end, row, col) => {
    for (; index < end; index++, col++) {
      const surplus = sand[index] + gain(odometer, index, lattice.stride) - heights[index];
      const share = shareOf(lattice.rows, row) * shareOf(lattice.cols, col);
      if (total[index] > 0) current[index] = surplus * share;
    }
  });
  const direction = yield* fill(heights, 0);
  // The sums live in an array: a closure's variable would box each new double.
  const sums = new Float64Array(3);
  for (let step = 0, before = Infinity; step < MOST_STEPS; step++) {
    sums.fill(0);
    yield* cycle(networks, 0);
    yield* inRuns(lattice, (index, end) => {
      for (; index < end; index++) sums[0] += current[index] * potential[index];
    });
    if (!(sums[0] > 1e-9)) return;
    const kept = sums[0] / before;
    before = sums[0];
    yield* inRuns(lattice, (index, end) => {
      for (; index < end; index++) direction[index] = potential[index] + kept * direction[index];
    });
    fillGhosts(finest.lattice, direction);
    yield* inRuns(lattice, (index, end) => {
      for (; index < end; index++) {
        potential[index] = total[index] * direction[index] - inflow(finest, direction, index);
        sums[1] += potential[index] * direction[index];
      }
    });
    const length = before / sums[1];
    yield* inRuns(lattice, (index, end) => {
      for (; index < end; index++) {
        odometer[index] += length * direction[index];
        current[index] -= length * potential[index];
        if (Math.abs(length * direction[index]) > TOLERANCE) sums[2]++;
      }
    });
    if (sums[2] === 0) return;
  }
}
