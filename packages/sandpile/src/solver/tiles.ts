/** Drives the toppling kernels: loads a pile into their tiles, runs them, and reads the topplings back. */
import {
  defineKernel,
  inSlices,
  type Kernel,
  type SharedKernel,
  type Work,
} from '@gridfall/grid-core/internal';
import latticeCode from '../../kernels/topple-lattice.ts?kernel';
import squareCode from '../../kernels/topple.ts?kernel';
import { degreeOf } from '../domain/lattices';
import { fillCopies, heightsOfRun, inOwnRuns, type Problem } from './layout';
import { clearQueues, layOut, wordOf, type Tiles } from './tile-memory';

/** See `kernels/tile-queue.ts`. */
interface Exports {
  ring(band: number): void;
  turn(thread: number): number;

  isBusy(): number;
  visits(): number;
  mendGhosts(count: number): number;
  halt(): number;
}

/** What a correction keeps of each cell. */
export interface Marks {
  /** Set once it has toppled. */
  readonly toppled: Uint8Array;
  /** Falls by one with each toppling. */
  slack?: Float32Array;
}

type AnyKernel = Kernel<Exports> & Partial<SharedKernel<Exports>>;

const lendSquare = /* @__PURE__ */ defineKernel<Exports>(squareCode);
const lendLattice = /* @__PURE__ */ defineKernel<Exports>(latticeCode);

/** Each kernel's counts stop here, and its sand is clamped to 16 bits. */
const LARGEST_COUNTS = { square: 8191, lattice: 2700 };
const NEVER_TOPPLES = -32768;
/** Turns between two yields, and tiles to clear. */
const TURNS = 4;
const TILES_A_SLICE = 2048;
/** Other threads join a pile of this many cells, once it has taken about as long as they take to start. */
const LEAST_SHARED_CELLS = 2 ** 15;
const VISITS_ALONE = 100_000;

/** Whether the kernels can run here. */
export function hasKernels(): boolean {
  const kernel = lendSquare();
  kernel?.release();
  return kernel !== undefined;
}

function lend({ layout, threads }: Problem): AnyKernel {
  const isSquare = layout.lattice === 'square';
  const isWorthThreads = threads && threads.count > 1 && layout.length >= LEAST_SHARED_CELLS;
  const shared = isWorthThreads ? threads.lend(isSquare ? squareCode : latticeCode) : undefined;
  return (shared ?? (isSquare ? lendSquare : lendLattice)()) as AnyKernel;
}

/** Fills the tiles with the heights that `odometer` leaves, and mails those that are unstable. */
function* load(tiles: Tiles, problem: Problem, odometer: Float64Array): Work<void> {
  const { layout, sinks } = problem;
  const degree = degreeOf(layout.lattice);
  const { count, words, mail } = tiles;
  const blank = new Int16Array(128).fill(NEVER_TOPPLES, 64);
  const clear = (tile: number, end: number): void => {
    for (; tile < end; tile++) words.set(blank, 128 * tile);
  };
  clearQueues(tiles);
  yield* inSlices(count, clear, TILES_A_SLICE);
  yield* inOwnRuns(layout, (start, end, row, col, layer) => {
    const heights = heightsOfRun(problem, odometer, start, end);
    const [words8, first] = [wordsOfRow(tiles, row, layer), col - start];
    for (let index = start; index < end; index++) {
      if (sinks?.[index]) continue;
      const height = heights[index - start];
      const word = words8[(first + index) & 7] + 128 * ((first + index) >> 3);
      words[word + 64] = height < NEVER_TOPPLES ? NEVER_TOPPLES : height > 32767 ? 32767 : height;
      mail[word >> 7] |= +(height >= degree);
    }
  });
}

const eight = new Int32Array(8);

/** The words of a row's first eight cells. Those of the next eight lie a tile further on. */
function wordsOfRow(tiles: Tiles, row: number, layer: number): Int32Array {
  for (let col = 0; col < 8; col++) eight[col] = wordOf(tiles, row, col, layer);
  return eight;
}

/** Adds the tiles' counts to `odometer`, and says whether any was held back by its size. */
function* unload(
  tiles: Tiles,
  { layout }: Problem,
  odometer: Float64Array,
  marks?: Marks,
): Work<boolean> {
  const { words, isSquare } = tiles;
  const largest = LARGEST_COUNTS[isSquare ? 'square' : 'lattice'];
  const { toppled, slack } = marks ?? {};
  let full = 0;
  yield* inOwnRuns(layout, (index, end, row, col, layer) => {
    const words8 = wordsOfRow(tiles, row, layer);
    for (; index < end; index++, col++) {
      const topplings = words[words8[col & 7] + 128 * (col >> 3)];
      if (topplings === 0) continue;
      odometer[index] += topplings;
      if (topplings === largest) full++;
      if (toppled) toppled[index] = 1;
      if (slack) slack[index] -= topplings;
    }
  });
  yield* fillCopies(layout, odometer);
  return full > 0;
}

/** Takes turns until all is still or the kernel's count of visits reaches `limit`, and says which it was. */
function* run(
  kernel: AnyKernel,
  { count, bands }: Tiles,
  limit: number,
  shareOf: (visits: number) => number,
): Work<boolean> {
  const { exports } = kernel;
  let isHelped = false;
  try {
    for (let band = 0; band < bands; band++) exports.ring(band);
    while (exports.visits() < limit) {
      if (!isHelped && exports.visits() > VISITS_ALONE) {
        kernel.callHelpers?.();
        isHelped = true;
      }
      for (let turn = 0; turn < TURNS && exports.isBusy(); turn++) {
        if (kernel.takeTurn) kernel.takeTurn();
        else exports.turn(0);
      }
      kernel.check?.();
      yield shareOf(exports.visits());
      if (exports.isBusy()) continue;
      if (bands === 1 || !exports.mendGhosts(count)) return true;
      isHelped = false;
    }
    return false;
  } finally {
    while (!exports.halt()) kernel.check?.();
  }
}

/**
 * Raises `odometer`, whose copies are up to date, by legal topplings until every cell is stable.
 * Progress is judged by the `expected` visits to each tile. Without `marks` it is a trial, which stops
 * after those, and returns false if it had not finished.
 */
export function* topple(
  problem: Problem,
  odometer: Float64Array,
  expected: number,
  marks?: Marks,
): Work<boolean> {
  const kernel = lend(problem);
  const tiles = layOut(
    (end) => kernel.reserve(end),
    problem.layout,
    kernel.callHelpers ? (problem.threads?.count ?? 1) : 1,
  );
  const budget = (expected * tiles.count) / (problem.layout.diagonal ? 2 : 1) + 4096;
  const before = kernel.exports.visits();
  const limit = marks ? Infinity : before + budget;

  try {
    for (let isFull = true; isFull;) {
      yield* load(tiles, problem, odometer);

      const isStill = yield* run(kernel, tiles, limit, (visits) =>
        Math.tanh((visits - before) / budget),
      );

      if (!isStill) return false;
      isFull = yield* unload(tiles, problem, odometer, marks);
    }
    return true;
  } finally {
    kernel.release();
  }
}
