/** Poisson's equation by conjugate gradients, each step steered by one multigrid cycle. */
import { fill, type Work } from '@gridfall/grid-core/internal';
import { fillGhosts, gain, indexOf, inRuns, type Layout, type Problem } from './layout';
import { coarserNetwork, networkOf, shareOf, type Network } from './network';

/** A maze can take many steps. Stopping short costs time later, never the answer. */
const MOST_STEPS = 300;

function inflow(
  { right, down, layout: { stride } }: Network,
  at: Float64Array,
  index: number,
): number {
  const across = right[index] * at[index + 1] + right[index - 1] * at[index - 1];
  return across + down[index] * at[index + stride] + down[index - stride] * at[index - stride];
}

/** Balances the cells of one colour of the chessboard. */
function* smooth(network: Network, color: number): Work<void> {
  const { layout, total, potential, current } = network;
  yield* inRuns(layout, (index, end, row, col) => {
    for (index += (row + col + color) & 1; index < end; index += 2) {
      if (total[index] === 0) continue;
      potential[index] = (current[index] + inflow(network, potential, index)) / total[index];
    }
  });
  fillGhosts(layout, potential);
}

/** Finds roughly the potential that drives each cell's current. */
function* cycle(networks: Network[], depth: number): Work<void> {
  const network = networks[depth];
  const coarse = networks.at(depth + 1);
  const { layout, total, potential, current } = network;
  // The first colour is balanced against neighbours that are all still 0.
  yield* inRuns(layout, (index, end, row, col) => {
    potential.fill(0, index, end);
    for (index += (row + col) & 1; index < end; index += 2) {
      if (total[index] > 0) potential[index] = current[index] / total[index];
    }
  });
  fillGhosts(layout, potential);
  if (!coarse) return;
  yield* smooth(network, 1);
  yield* fill(coarse.current, 0);
  // Only the first colour is out of balance, and only the first colour's correction is kept.
  yield* inRuns(layout, (index, end, row, col) => {
    const odd = (row + col) & 1;
    let merged = indexOf(coarse.layout, row >> 1, col >> 1);
    for (index += odd; index < end; index += 2) {
      coarse.current[merged++] +=
        current[index] + inflow(network, potential, index) - total[index] * potential[index];
    }
  });
  yield* cycle(networks, depth + 1);
  yield* inRuns(layout, (index, end, row, col) => {
    let merged = indexOf(coarse.layout, row >> 1, col >> 1);
    for (index += (row + col) & 1; index < end; index += 2, merged++) {
      if (total[index] > 0) potential[index] += coarse.potential[merged];
    }
  });
  fillGhosts(layout, potential);
  yield* smooth(network, 1);
  yield* smooth(network, 0);
}

function* sumOver(layout: Layout, part: (index: number, end: number) => number): Work<number> {
  let sum = 0;
  yield* inRuns(layout, (index, end) => (sum += part(index, end)));
  return sum;
}

function dot(first: Float64Array, second: Float64Array, index: number, end: number): number {
  let sum = 0;
  for (; index < end; index++) sum += first[index] * second[index];
  return sum;
}

/** Leaves in `potential` the current that `direction` drives, and gives their product. */
function drive(network: Network, direction: Float64Array, index: number, end: number): number {
  const { total, potential } = network;
  let sum = 0;
  for (; index < end; index++) {
    const current = total[index] * direction[index] - inflow(network, direction, index);
    potential[index] = current;
    sum += current * direction[index];
  }
  return sum;
}

/**
 * Moves `odometer` close to the real-valued one that would leave the pile with these `heights`,
 * and uses `heights` up.
 */
export function* fitOdometer(
  problem: Problem,
  heights: Float64Array,
  odometer: Float64Array,
): Work<void> {
  const { layout, sand } = problem;
  const finest = yield* networkOf(problem);
  const networks = [finest];
  for (let last = finest; last.layout.length > 9; networks.push(last)) {
    last = yield* coarserNetwork(last);
  }
  const { total, potential, current } = finest;
  yield* inRuns(layout, (index, end, row, col) => {
    for (; index < end; index++, col++) {
      const surplus = sand[index] + gain(odometer, index, layout.stride) - heights[index];
      const share = shareOf(layout.rows, row) * shareOf(layout.cols, col);
      if (total[index] > 0) current[index] = surplus * share;
    }
  });
  // A guess may be off by a share of the side anyway, so the fit need be no closer.
  const tolerance = 8 + Math.min(layout.rows.size, layout.cols.size) / 12;
  const direction = yield* fill(heights, 0);
  for (let step = 0, before = Infinity; step < MOST_STEPS; step++) {
    yield* cycle(networks, 0);
    const power = yield* sumOver(layout, (index, end) => dot(current, potential, index, end));
    if (!(power > 1e-9)) return;
    const kept = power / before;
    before = power;
    yield* inRuns(layout, (index, end) => {
      for (; index < end; index++) direction[index] = potential[index] + kept * direction[index];
    });
    fillGhosts(finest.layout, direction);
    const stiffness = yield* sumOver(layout, (index, end) => drive(finest, direction, index, end));
    const length = power / stiffness;
    const moved = yield* sumOver(layout, (index, end) => {
      let far = 0;
      for (; index < end; index++) {
        const move = length * direction[index];
        odometer[index] += move;
        current[index] -= length * potential[index];
        if (Math.abs(move) > tolerance) far++;
      }
      return far;
    });
    if (moved === 0) return;
  }
}
