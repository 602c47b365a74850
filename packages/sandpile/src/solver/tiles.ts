/** Drives `kernels/topple.ts`: lays a pile out in its 8×8 tiles, and reads the topplings back. */
import { defineKernel, KERNEL_BASE } from '@gridfall/grid-core/internal';
import code from '../../kernels/topple.ts?kernel';
import { inSlices, type Work } from '../work';
import { fillCopies, forEachGhost, gain, inRuns, type Lattice, type Pile } from './lattice';

interface Exports {
  begin(...addresses: number[]): void;
  wake(tile: number): void;
  run(visits: number): number;
}

const lend = /* @__PURE__ */ defineKernel<Exports>(code);

/** The kernel's counts stop here, and its sand is clamped to 16 bits. */
const LARGEST_COUNT = 8191;
const NEVER_TOPPLES = -32768;
/** Tile visits between two yields: few at first, when a tile may be far from stable. */
const VISITS = 2048;

/** Where a cell's count lies, in 16-bit words from the first tile. Its sand lies 64 further on. */
function wordOf(across: number, row: number, col: number): number {
  return (((row >> 3) + 1) * across + (col >> 3) + 1) * 128 + (row & 7) * 8 + (col & 7);
}

/** Calls `visit` with the word of each ghost and of the cell it copies, and the tiles it touches. */
function forEachLink(
  lattice: Lattice,
  across: number,
  visit: (from: number, to: number, readers: number[]) => void,
): void {
  const { rows, cols, diagonal } = lattice;
  const word = (row: number, col: number): number => wordOf(across, row, col);
  const inside = (place: number, kept: number): number => Math.max(0, Math.min(kept - 1, place));
  forEachGhost(lattice, (row, col, fromRow, fromCol) => {
    const reader = word(inside(row, rows.kept), inside(col, cols.kept)) >> 7;
    const from = diagonal && fromCol > fromRow ? word(fromCol, fromRow) : word(fromRow, fromCol);
    visit(from, word(row, col), [reader, reader]);
  });
  for (let row = 1; diagonal && row < rows.kept; row++) {
    const readers = [word(row, row) >> 7, word(row - 1, row - 1) >> 7];
    visit(word(row, row - 1), word(row - 1, row), readers);
  }
}

/** As `topple`, but gives `undefined` where WebAssembly is blocked. */
export function* toppleTiles(
  { lattice, sand, sinks }: Pile,
  odometer: Float64Array,
  toppled: Uint8Array,
  expected: number,
  givesUp: boolean,
): Work<boolean | undefined> {
  const kernel = lend();
  if (!kernel) return undefined;
  const { rows, cols, stride, diagonal } = lattice;
  const across = ((cols.kept + 7) >> 3) + 2;
  const down = ((rows.kept + 7) >> 3) + 2;
  const count = across * down;
  const firstLinksAt = KERNEL_BASE + 256 * count;
  const queueAt = firstLinksAt + 4 * count;
  const linksAt = queueAt + 4 * count;
  const queuedAt = linksAt + 60 * (rows.kept + cols.kept);
  const buffer = kernel.reserve(queuedAt + count);
  const words = new Int16Array(buffer, KERNEL_BASE, 128 * count);
  const memory = new Uint32Array(buffer);
  const queued = new Uint8Array(buffer, queuedAt, count).fill(1);
  for (let row = 1; row < down - 1; row++) queued.fill(0, row * across + 1, (row + 1) * across - 1);

  memory.fill(0, firstLinksAt / 4, queueAt / 4);
  let link = linksAt;
  forEachLink(lattice, across, (from, to, readers) => {
    const first = firstLinksAt / 4 + (from >> 7);
    memory.set([memory[first], KERNEL_BASE + 2 * from, KERNEL_BASE + 2 * to, ...readers], link / 4);
    memory[first] = link;
    link += 20;
  });

  const { exports } = kernel;
  const blankTile = new Int16Array(128).fill(NEVER_TOPPLES, 64);
  const ends = (end: number, index: number, row: number): number =>
    diagonal ? index + row + 1 : end;
  let visits = 0;
  const budget = (expected * count) / (diagonal ? 2 : 1) + 2 * VISITS;
  const limit = givesUp ? budget : Infinity;
  let unfinished = 0;
  for (let largest = LARGEST_COUNT; largest === LARGEST_COUNT && !unfinished;) {
    exports.begin(KERNEL_BASE, across, queuedAt, firstLinksAt, queueAt, linksAt);
    yield* inSlices(count, (tile, end) => {
      for (; tile < end; tile++) words.set(blankTile, 128 * tile);
    });
    yield* inRuns(lattice, (index, end, row, col) => {
      for (end = ends(end, index, row); index < end; index++, col++) {
        if (sinks?.[index]) continue;
        const height = sand[index] + gain(odometer, index, stride);
        const word = wordOf(across, row, col);
        words[word + 64] = Math.max(NEVER_TOPPLES, Math.min(32767, height));
        if (height > 3 && !queued[word >> 7]) exports.wake(word >> 7);
      }
    });
    do {
      unfinished = exports.run(VISITS);
      visits += VISITS;
      yield Math.tanh(visits / budget);
    } while (unfinished && visits < limit);
    largest = 0;
    yield* inRuns(lattice, (index, end, row, col) => {
      for (end = ends(end, index, row); index < end; index++, col++) {
        const topplings = words[wordOf(across, row, col)];
        if (topplings === 0) continue;
        odometer[index] += topplings;
        toppled[index] = 1;
        if (topplings > largest) largest = topplings;
      }
    });
    yield* fillCopies(lattice, odometer);
    if (largest === LARGEST_COUNT && visits >= limit) unfinished = 1;
  }
  kernel.release();
  return !unfinished;
}
