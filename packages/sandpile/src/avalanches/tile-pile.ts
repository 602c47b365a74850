/** The deterministic pile on a rectangle, as the bit planes that `kernels/avalanches.ts` topples. */
import { defineKernel, KERNEL_BASE, type Kernel } from '@gridfall/grid-core/internal';
import code from '../../kernels/avalanches.ts?kernel';
import { isLive, type Domain } from '../domain';
import { MAX_SHOWER, type Pile, type Work } from './pile';

interface Exports {
  prepare(tileRowBytes: number, queue: number): void;
  rain(places: number, outcomes: number, done: number, count: number, budget: number): number;
}

const lend = /* @__PURE__ */ defineKernel<Exports>(code);

// The kernel's layout of a half tile.
const HIGH = 16;
const LIVE = 32;
const QUEUED = 118;
const HALF = 128;
const TILE = 256;

/** Half tiles a call: about a millisecond. */
const BUDGET = 2 ** 16;

class TilePile implements Pile {
  private readonly tileRowBytes: number;
  private readonly tiles: number;
  private readonly queue: number;
  private readonly places: Uint32Array;
  private readonly outcomes: Float64Array;
  private readonly bytes: Uint8Array;

  constructor(
    private readonly domain: Domain,
    private readonly kernel: Kernel<Exports>,
    private readonly budget: number,
  ) {
    // A ring of spare tiles takes the grains that fall off the edge.
    const [tileRows, tileCols] = domain.shape.map((side) => Math.ceil(side / 16) + 2);
    const outcomes = KERNEL_BASE + 4 * MAX_SHOWER;
    this.tileRowBytes = tileCols * TILE;
    this.tiles = outcomes + 24 * MAX_SHOWER;
    this.queue = this.tiles + tileRows * this.tileRowBytes;
    const buffer = kernel.reserve(this.queue + 4 * (budget + 2 * tileRows * tileCols));
    this.places = new Uint32Array(buffer, KERNEL_BASE, MAX_SHOWER);
    this.outcomes = new Float64Array(buffer, outcomes, 3 * MAX_SHOWER);
    this.bytes = new Uint8Array(buffer);
  }

  /** 8 × the address of the cell's low height bit, plus its place in that byte. */
  private placeOf(cell: number): number {
    const cols = this.domain.shape[1];
    const row = (cell / cols) | 0;
    const col = cell - row * cols;
    const tile = this.tiles + ((row >> 4) + 1) * this.tileRowBytes + ((col >> 4) + 1) * TILE;
    return ((tile + ((row + col) & 1) * HALF + (row & 15)) << 3) | ((col & 15) >> 1);
  }

  private write(heights: Uint8Array, from: number, to: number): void {
    const { bytes, domain } = this;
    for (let cell = from; cell < to; cell++) {
      if (!isLive(domain, cell)) continue;
      const place = this.placeOf(cell);
      const [at, bit] = [place >> 3, place & 7];
      bytes[at] |= (heights[cell] & 1) << bit;
      bytes[at + HIGH] |= (heights[cell] >> 1) << bit;
      bytes[at + LIVE] |= 1 << bit;
      bytes[(at & -TILE) + QUEUED] = bytes[(at & -TILE) + HALF + QUEUED] = 0;
    }
  }

  *load(heights: Uint8Array): Work {
    this.bytes.fill(0, this.tiles, this.queue);
    // A tile with no live cell seems to be waiting already, and so is never queued.
    for (let half = this.tiles; half < this.queue; half += HALF) this.bytes[half + QUEUED] = 1;
    for (let from = 0; from < heights.length; from += BUDGET) {
      this.write(heights, from, Math.min(from + BUDGET, heights.length));
      yield;
    }
    this.kernel.exports.prepare(this.tileRowBytes, this.queue);
  }

  private aim(cells: Int32Array): void {
    for (let drop = 0; drop < cells.length; drop++) this.places[drop] = this.placeOf(cells[drop]);
  }

  *rain(cells: Int32Array, outcomes: Float64Array): Work {
    this.aim(cells);
    const [from, to] = [this.places.byteOffset, this.outcomes.byteOffset];
    for (let done = 0; ;) {
      done = this.kernel.exports.rain(from, to, done, cells.length, this.budget);
      if (done === cells.length) break;
      yield;
    }
    outcomes.set(this.outcomes.subarray(0, 3 * cells.length));
  }

  heightAt(cell: number): number {
    if (!isLive(this.domain, cell)) return 0;
    const place = this.placeOf(cell);
    const low = (this.bytes[place >> 3] >> (place & 7)) & 1;
    const high = (this.bytes[(place >> 3) + HIGH] >> (place & 7)) & 1;
    return low + 2 * high;
  }

  release(): void {
    this.kernel.release();
  }
}

/** Gives nothing where edges wrap or WebAssembly is blocked. */
export function tilePile(domain: Domain, budget = BUDGET): Pile | undefined {
  const kernel = domain.wrapsCols ? undefined : lend();
  return kernel && new TilePile(domain, kernel, budget);
}
