/** Drives `kernels/topple.ts`: lays a pile out in its 8×8 tiles, and reads the topplings back. */
import { GridfallError } from '@gridfall/grid-core';
import { defineKernel, inSlices, KERNEL_BASE } from '@gridfall/grid-core/internal';
import type { Kernel, Work } from '@gridfall/grid-core/internal';
import code from '../../kernels/topple.ts?kernel';
import { fillCopies, forEachGhost, gain, inOwnRuns, type Layout, type Problem } from './layout';

interface Exports {
  begin(...addresses: number[]): void;
  wake(tile: number): void;
  run(visits: number): number;
}

const lend = /* @__PURE__ */ defineKernel<Exports>(code);

/** The kernel's counts stop here, and its sand is clamped to 16 bits. */
const LARGEST_COUNT = 8191;
const NEVER_TOPPLES = -32768;
const LINK_BYTES = 20;
/** Tile visits between two yields. */
const VISITS = 2048;

/** Where a cell's count lies, in 16-bit words from the first tile. Its sand lies 64 further on. */
function wordOf(across: number, row: number, col: number): number {
  // Tiles are 8×8, and a ring of spare ones lies around them.
  const tile = ((row >> 3) + 1) * across + (col >> 3) + 1;
  // A tile holds its 32 red counts, then its 32 black ones, as on a chessboard.
  const color = (row + col) & 1;
  // Rows k and k + 4 share a vector of 8 lanes, and a row has 4 cells of each colour.
  const vector = row & 3;
  const lane = (row & 4) + ((col & 7) >> 1);
  return tile * 128 + color * 32 + vector * 8 + lane;
}

/** Calls `visit` with the word of each ghost and of the cell it copies, and the tiles it touches. */
function forEachLink(
  layout: Layout,
  across: number,
  visit: (from: number, to: number, readers: number[]) => void,
): void {
  const { rows, cols, diagonal } = layout;
  const word = (row: number, col: number): number => wordOf(across, row, col);
  const inside = (place: number, kept: number): number => Math.max(0, Math.min(kept - 1, place));
  forEachGhost(layout, (row, col, fromRow, fromCol) => {
    const reader = word(inside(row, rows.kept), inside(col, cols.kept)) >> 7;
    const from = diagonal && fromCol > fromRow ? word(fromCol, fromRow) : word(fromRow, fromCol);
    visit(from, word(row, col), [reader, reader]);
  });
  for (let row = 1; diagonal && row < rows.kept; row++) {
    const readers = [word(row, row) >> 7, word(row - 1, row - 1) >> 7];
    visit(word(row, row - 1), word(row - 1, row), readers);
  }
}

/** A kernel's memory, laid out for one layout. */
interface Tiles {
  readonly exports: Exports;
  readonly across: number;
  readonly count: number;
  readonly words: Int16Array;
  readonly queued: Uint8Array;
}

/** Where the parts of the kernel's memory lie: the tiles with an empty ring around them, their links, and a queue. */
function planMemory({
  rows,
  cols,
}: Layout): Record<
  'across' | 'down' | 'count' | 'firstLinksAt' | 'queueAt' | 'linksAt' | 'queuedAt' | 'end',
  number
> {
  const across = ((cols.kept + 7) >> 3) + 2;
  const down = ((rows.kept + 7) >> 3) + 2;
  const count = across * down;
  const firstLinksAt = KERNEL_BASE + 256 * count;
  const queueAt = firstLinksAt + 4 * count;
  const linksAt = queueAt + 4 * count;
  const queuedAt = linksAt + 3 * LINK_BYTES * (rows.kept + cols.kept);
  return { across, down, count, firstLinksAt, queueAt, linksAt, queuedAt, end: queuedAt + count };
}

/** Refuses, before any memory is taken, a strip so thin that its tiles are mostly padding. */
export function checkFitsKernel(layout: Layout): void {
  if (planMemory(layout).end <= 2 ** 32) return;
  const shape = `${layout.rows.size}x${layout.cols.size}`;
  throw new GridfallError(
    'limit',
    `A strip of ${shape} is too long. Keep its long side below 20 million cells.`,
  );
}

/** Lays out the tiles and their links, and an empty queue. */
function layOut(kernel: Kernel<Exports>, layout: Layout): Tiles {
  const { across, down, count, firstLinksAt, queueAt, linksAt, queuedAt, end } = planMemory(layout);
  const buffer = kernel.reserve(end);
  const queued = new Uint8Array(buffer, queuedAt, count).fill(1);
  for (let row = 1; row < down - 1; row++) queued.fill(0, row * across + 1, (row + 1) * across - 1);

  const memory = new Uint32Array(buffer).fill(0, firstLinksAt / 4, queueAt / 4);
  let link = linksAt;
  forEachLink(layout, across, (from, to, readers) => {
    const first = firstLinksAt / 4 + (from >> 7);
    memory.set([memory[first], KERNEL_BASE + 2 * from, KERNEL_BASE + 2 * to, ...readers], link / 4);
    memory[first] = link;
    link += LINK_BYTES;
  });
  const { exports } = kernel;
  exports.begin(KERNEL_BASE, across, queuedAt, firstLinksAt, queueAt, linksAt);
  return {
    exports,
    across,
    count,
    queued,
    words: new Int16Array(buffer, KERNEL_BASE, 128 * count),
  };
}

/** Fills the tiles with the heights that `odometer` leaves, and queues those that are unstable. */
function* load(tiles: Tiles, { layout, sand, sinks }: Problem, odometer: Float64Array): Work<void> {
  const { exports, across, count, words, queued } = tiles;
  const blank = new Int16Array(128).fill(NEVER_TOPPLES, 64);
  const clear = (tile: number, end: number): void => {
    for (; tile < end; tile++) words.set(blank, 128 * tile);
  };
  yield* inSlices(count, clear, VISITS);
  yield* inOwnRuns(layout, (index, end, row, col) => {
    for (; index < end; index++, col++) {
      if (sinks?.[index]) continue;
      const height = sand[index] + gain(odometer, index, layout.stride);
      const word = wordOf(across, row, col);
      words[word + 64] = Math.max(NEVER_TOPPLES, Math.min(32767, height));
      if (height > 3 && !queued[word >> 7]) exports.wake(word >> 7);
    }
  });
}

/** Adds the tiles' counts to `odometer`, and says whether any was held back by its size. */
function* unload(
  { across, words }: Tiles,
  layout: Layout,
  odometer: Float64Array,
  toppled: Uint8Array,
): Work<boolean> {
  let full = 0;
  yield* inOwnRuns(layout, (index, end, row, col) => {
    for (; index < end; index++, col++) {
      const topplings = words[wordOf(across, row, col)];
      if (topplings === 0) continue;
      odometer[index] += topplings;
      toppled[index] = 1;
      if (topplings === LARGEST_COUNT) full++;
    }
  });
  yield* fillCopies(layout, odometer);
  return full > 0;
}

/** As `topple`, but gives `undefined` where WebAssembly is blocked. */
export function* toppleTiles(
  problem: Problem,
  odometer: Float64Array,
  toppled: Uint8Array,
  expected: number,
  givesUp: boolean,
): Work<boolean | undefined> {
  const kernel = lend();
  if (!kernel) return undefined;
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
