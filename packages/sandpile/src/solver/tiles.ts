/** Drives the toppling kernels: lays a pile out in their 8×8 tiles, and reads the topplings back. */
import { GridfallError } from '@gridfall/grid-core';
import { defineKernel, inSlices, KERNEL_BASE, NEIGHBORS } from '@gridfall/grid-core/internal';
import type { Kernel, Work } from '@gridfall/grid-core/internal';
import latticeCode from '../../kernels/topple-lattice.ts?kernel';
import squareCode from '../../kernels/topple.ts?kernel';
import {
  fillCopies,
  forEachGhost,
  heightsOfRun,
  inOwnRuns,
  type Axis,
  type Layout,
  type Problem,
} from './layout';
import { degreeOf } from '../domain/lattices';

interface Exports {
  begin(...addresses: number[]): void;
  wake(tile: number): void;
  run(visits: number): number;
}

const lendSquare = /* @__PURE__ */ defineKernel<Exports>(squareCode);
const lendLattice = /* @__PURE__ */ defineKernel<Exports>(latticeCode);

/** Each kernel's counts stop here, and its sand is clamped to 16 bits. */
const LARGEST_COUNTS = { square: 8191, lattice: 2700 };
/** Where `topple-lattice.ts` reads its table. */
const TABLE = 1024;
const NEVER_TOPPLES = -32768;
const LINK_BYTES = 20;
/** Tile visits between two yields. */
const VISITS = 2048;

type Plan = Record<
  | 'across'
  | 'down'
  | 'perLayer'
  | 'count'
  | 'firstLinksAt'
  | 'queueAt'
  | 'linksAt'
  | 'queuedAt'
  | 'end',
  number
> & {
  readonly isSquare: boolean;
};

/** Whether the kernels can run here. */
export function hasKernels(): boolean {
  const kernel = lendSquare();
  kernel?.release();
  return kernel !== undefined;
}

/** Where a cell's count lies, in 16-bit words from the first tile. Its sand lies 64 further on. */
function wordOf(
  { across, perLayer, isSquare }: Plan,
  row: number,
  col: number,
  layer: number,
): number {
  // Tiles are 8×8, and a shell of spare ones lies around them.
  const tile = (layer + 1) * perLayer + ((row >> 3) + 1) * across + (col >> 3) + 1;
  if (!isSquare) return tile * 128 + (row & 7) * 8 + (col & 7);
  // A square's tile holds its 32 red counts, then its 32 black ones, as on a chessboard.
  const color = (row + col) & 1;
  // Rows k and k + 4 share a vector of 8 lanes, and a row has 4 cells of each colour.
  const vector = row & 3;
  const lane = (row & 4) + ((col & 7) >> 1);
  return tile * 128 + color * 32 + vector * 8 + lane;
}

/** Calls `visit` with the word of each ghost and of the cell it copies, and the tiles it touches. */
function forEachLink(
  layout: Layout,
  plan: Plan,
  visit: (from: number, to: number, readers: number[]) => void,
): void {
  const { layers, rows, cols, diagonal } = layout;
  const word = (row: number, col: number, layer = 0): number => wordOf(plan, row, col, layer);
  const inside = (place: number, { kept }: Axis): number => Math.max(0, Math.min(kept - 1, place));
  // With diagonal neighbours, a ghost touches the cells on either side of the nearest one too.
  const reach = NEIGHBORS[layout.lattice][0].some(([, down, across]) => down && across) ? 1 : 0;
  forEachGhost(layout, (row, col, layer, fromRow, fromCol, fromLayer) => {
    const readers = [-reach, reach].map(
      (by) => word(inside(row + by, rows), inside(col + by, cols), inside(layer, layers)) >> 7,
    );
    const from =
      diagonal && fromCol > fromRow ? word(fromCol, fromRow) : word(fromRow, fromCol, fromLayer);
    visit(from, word(row, col, layer), readers);
  });
  for (let row = 1; diagonal && row < rows.kept; row++) {
    const readers = [word(row, row) >> 7, word(row - 1, row - 1) >> 7];
    visit(word(row, row - 1), word(row - 1, row), readers);
  }
}

/** A kernel's memory, laid out for one layout. */
interface Tiles extends Plan {
  readonly exports: Exports;
  readonly words: Int16Array;
  readonly queued: Uint8Array;
}

/** Where the parts of the kernel's memory lie: the tiles with an empty ring around them, their links, and a queue. */
function planMemory({ lattice, layers, rows, cols, layerStride }: Layout): Plan {
  const across = ((cols.kept + 7) >> 3) + 2;
  const down = ((rows.kept + 7) >> 3) + 2;
  const perLayer = layerStride && across * down;
  const count = perLayer * (layers.kept + 2) || across * down;
  // Each side of the shell that copies cells needs a link for each, and so does the diagonal.
  const sides = [layerStride && layers.kept + 2, rows.kept + 2, cols.kept + 2].map(
    (side) => side || 1,
  );
  const shell = sides[0] * sides[1] * sides[2];
  const faces = [layers, rows, cols].map(
    ({ wraps, size, kept }, axis) => (wraps ? 2 : Number(kept < size)) * (shell / sides[axis]),
  );
  const links = faces[0] + faces[1] + faces[2] + Math.min(rows.kept, cols.kept);
  const firstLinksAt = KERNEL_BASE + 256 * count;
  const queueAt = firstLinksAt + 4 * count;
  const linksAt = queueAt + 4 * count;
  const queuedAt = linksAt + LINK_BYTES * links;
  return {
    isSquare: lattice === 'square',
    across,
    down,
    perLayer,
    count,
    firstLinksAt,
    queueAt,
    linksAt,
    queuedAt,
    end: queuedAt + count,
  };
}

/** Refuses, before any memory is taken, a strip so thin that its tiles are mostly padding. */
export function checkFitsKernel(layout: Layout): void {
  if (planMemory(layout).end <= 2 ** 32) return;
  const shape = `${layout.rows.size}x${layout.cols.size}`;
  const reason = layout.layerStride
    ? `A box of ${layout.layers.size}x${shape} is too thin for its size. Put its shortest side first, or use a smaller one.`
    : `A strip of ${shape} is too long. Keep its long side below 20 million cells.`;
  throw new GridfallError('limit', reason);
}

/** Writes the lattice's neighbours as the masks and factors that its kernel reads. */
function writeTable(buffer: ArrayBuffer, { lattice }: Layout, { perLayer }: Plan): void {
  const has = (down: number, across: number) => (lane: number) =>
    -Number(
      NEIGHBORS[lattice].at(-(lane & 1))?.some((step) => step[1] === down && step[2] === across),
    );
  const degree = degreeOf(lattice);
  const vectors = [
    has(-1, -1),
    has(-1, 1),
    has(-1, 0),
    has(1, 0),
    () => 2 ** 15 / degree,
    () => (degree === 6 ? 2 : degree >> 1),
  ];
  new Int16Array(buffer, TABLE).set(
    vectors.flatMap((laneOf) => Array.from({ length: 8 }, (_, lane) => laneOf(lane))),
  );
  new Uint32Array(buffer, TABLE + 16 * vectors.length)[0] = perLayer;
}

/** Lays out the tiles and their links, and an empty queue. */
function layOut(kernel: Kernel<Exports>, layout: Layout): Tiles {
  const plan = planMemory(layout);
  const { across, down, perLayer, count, firstLinksAt, queueAt, linksAt, queuedAt, end } = plan;
  const buffer = kernel.reserve(end);
  if (!plan.isSquare) writeTable(buffer, layout, plan);
  const queued = new Uint8Array(buffer, queuedAt, count).fill(1);
  for (let start = perLayer; start < count - perLayer; start += across * down) {
    for (let row = 1; row < down - 1; row++)
      queued.fill(0, start + row * across + 1, start + (row + 1) * across - 1);
  }

  const memory = new Uint32Array(buffer).fill(0, firstLinksAt / 4, queueAt / 4);
  let link = linksAt;
  forEachLink(layout, plan, (from, to, readers) => {
    const first = firstLinksAt / 4 + (from >> 7);
    memory.set([memory[first], KERNEL_BASE + 2 * from, KERNEL_BASE + 2 * to, ...readers], link / 4);
    memory[first] = link;
    link += LINK_BYTES;
  });
  const { exports } = kernel;
  exports.begin(KERNEL_BASE, across, queuedAt, firstLinksAt, queueAt, linksAt);
  return {
    ...plan,
    exports,
    queued,
    words: new Int16Array(buffer, KERNEL_BASE, 128 * count),
  };
}

/** Fills the tiles with the heights that `odometer` leaves, and queues those that are unstable. */
function* load(tiles: Tiles, problem: Problem, odometer: Float64Array): Work<void> {
  const { layout, sinks } = problem;
  const degree = degreeOf(layout.lattice);
  const { exports, count, words, queued } = tiles;
  const blank = new Int16Array(128).fill(NEVER_TOPPLES, 64);
  const clear = (tile: number, end: number): void => {
    for (; tile < end; tile++) words.set(blank, 128 * tile);
  };
  yield* inSlices(count, clear, VISITS);
  yield* inOwnRuns(layout, (start, end, row, col, layer) => {
    const heights = heightsOfRun(problem, odometer, start, end);
    for (let index = start; index < end; index++, col++) {
      if (sinks?.[index]) continue;
      const height = heights[index - start];
      const word = wordOf(tiles, row, col, layer);
      words[word + 64] = Math.max(NEVER_TOPPLES, Math.min(32767, height));
      if (height >= degree && !queued[word >> 7]) exports.wake(word >> 7);
    }
  });
}

/** Adds the tiles' counts to `odometer`, and says whether any was held back by its size. */
function* unload(
  tiles: Tiles,
  layout: Layout,
  odometer: Float64Array,
  toppled: Uint8Array,
): Work<boolean> {
  const { words, isSquare } = tiles;
  const largest = LARGEST_COUNTS[isSquare ? 'square' : 'lattice'];
  let full = 0;
  yield* inOwnRuns(layout, (index, end, row, col, layer) => {
    for (; index < end; index++, col++) {
      const topplings = words[wordOf(tiles, row, col, layer)];
      if (topplings === 0) continue;
      odometer[index] += topplings;
      toppled[index] = 1;
      if (topplings === largest) full++;
    }
  });
  yield* fillCopies(layout, odometer);
  return full > 0;
}

/**
 * Raises `odometer`, whose copies are up to date, by legal topplings until every cell is stable.
 * Marks in `toppled` the cells that toppled. Progress is judged by the `expected` visits to
 * each tile. With `givesUp` it stops after those, and returns false if it had not finished.
 */
export function* topple(
  problem: Problem,
  odometer: Float64Array,
  toppled: Uint8Array,
  expected: number,
  givesUp: boolean,
): Work<boolean> {
  const kernel = (
    problem.layout.lattice === 'square' ? lendSquare : lendLattice
  )() as Kernel<Exports>;
  const tiles = layOut(kernel, problem.layout);
  const budget = (expected * tiles.count) / (problem.layout.diagonal ? 2 : 1) + 2 * VISITS;
  const limit = givesUp ? budget : Infinity;
  let unfinished = true;
  for (let visits = 0; unfinished && visits < limit;) {
    yield* load(tiles, problem, odometer);
    while (unfinished && visits < limit) {
      unfinished = tiles.exports.run(VISITS) > 0;
      visits += VISITS;
      yield Math.tanh(visits / budget);
    }
    if (yield* unload(tiles, problem.layout, odometer, toppled)) unfinished = true;
  }
  kernel.release();
  return !unfinished;
}
