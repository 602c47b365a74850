/** Finding runs and legal swaps: by the kernel, or by its plain twin where that is blocked. */
import { defineKernel, KERNEL_BASE, type Kernel } from '@gridfall/grid-core/internal';
import code from '../../kernels/scan.ts?kernel';
import { markRuns, swapMakesRun } from '../runs';
import { BOMB, COLOR_BITS, INGREDIENT, isSpecial } from './pieces';

/** What a scan reads of a `Board`. */
interface Scanned {
  readonly pieces: Uint8Array;
  readonly surface: Uint8Array;
  readonly terrain: {
    readonly cells: readonly number[];
    readonly stride: number;
    readonly size: number;
  };
  isMovable(at: number): boolean;
}

/** The cells of the largest board, with its margin. */
export const MAX_SIZE = 4352;

/** Each scan writes a rising list to `found`, over the last one, and returns its length. */
export interface Scanner {
  readonly found: Uint16Array;
  /** The cells in runs, each as 4 × cell + its marks. */
  runs(board: Scanned): number;
  /** The legal swaps of a board with no run, each as 2 × cell + 1 if down. */
  swaps(board: Scanned): number;
}

/** Whether swapping two pieces fires them, with or without a run. */
export function isPairing(first: number, second: number): boolean {
  const lesser = Math.min(first, second);
  return isSpecial(lesser) || (Math.max(first, second) === BOMB && lesser !== INGREDIENT);
}

function colorOf(pieces: Uint8Array, at: number): number {
  return at >= 0 && at < pieces.length ? pieces[at] & COLOR_BITS : 0;
}

/** For two neighbouring cells of a board with no run. */
export function isLegalSwap(board: Scanned, from: number, to: number): boolean {
  if (!board.isMovable(from) || !board.isMovable(to)) return false;
  const { pieces, terrain } = board;
  const side = Math.abs(to - from) === 1 ? terrain.stride : 1;
  return isPairing(pieces[from], pieces[to]) || swapMakesRun(pieces, colorOf, from, to, side);
}

export class PlainScanner implements Scanner {
  readonly found = new Uint16Array(2 * MAX_SIZE);

  runs({ pieces, terrain }: Scanned): number {
    const colors = pieces.map((piece) => piece & COLOR_BITS);
    const marks = new Uint8Array(terrain.size);
    markRuns(colors, terrain.stride, marks);
    let count = 0;
    for (const at of terrain.cells) if (marks[at]) this.found[count++] = 4 * at + marks[at];
    return count;
  }

  swaps(board: Scanned): number {
    const { cells, stride } = board.terrain;
    let count = 0;
    for (const at of cells) {
      if (isLegalSwap(board, at, at + 1)) this.found[count++] = 2 * at;
      if (isLegalSwap(board, at, at + stride)) this.found[count++] = 2 * at + 1;
    }
    return count;
  }
}

type Find = (surface: number, size: number, stride: number, found: number) => number;
interface Exports {
  findRuns: Find;
  findSwaps: Find;
}

const FOUND_OFFSET = 3 * MAX_SIZE;

class KernelScanner implements Scanner {
  readonly found: Uint16Array;
  private readonly surface: Uint8Array;
  private readonly findRuns: Find;
  private readonly findSwaps: Find;

  constructor(kernel: Kernel<Exports>) {
    // The memory never grows after this, so the views stay whole.
    const buffer = kernel.reserve(KERNEL_BASE + FOUND_OFFSET + 4 * MAX_SIZE);
    this.surface = new Uint8Array(buffer, KERNEL_BASE, FOUND_OFFSET);
    this.found = new Uint16Array(buffer, KERNEL_BASE + FOUND_OFFSET, 2 * MAX_SIZE);
    this.findRuns = kernel.exports.findRuns;
    this.findSwaps = kernel.exports.findSwaps;
  }

  runs({ surface, terrain }: Scanned): number {
    this.surface.set(surface);
    return this.findRuns(KERNEL_BASE, terrain.size, terrain.stride, KERNEL_BASE + FOUND_OFFSET);
  }

  swaps({ surface, terrain }: Scanned): number {
    this.surface.set(surface);
    return this.findSwaps(KERNEL_BASE, terrain.size, terrain.stride, KERNEL_BASE + FOUND_OFFSET);
  }
}

const lend = /* @__PURE__ */ defineKernel<Exports>(code);
let shared: Scanner | undefined;

/** A scan holds nothing between calls, so all games share one scanner. */
export function chooseScanner(): Scanner {
  if (shared) return shared;
  const kernel = lend();
  return (shared = kernel ? new KernelScanner(kernel) : new PlainScanner());
}
