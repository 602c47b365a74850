/** The deterministic pile on a rectangle, as the bit planes that `kernels/avalanches.ts` topples. */
import { defineKernel, type Kernel } from '@gridfall/grid-core/internal';
import code from '../../kernels/avalanches.ts?kernel';
import { isLive, type Domain } from '../domain';
import { inSlices, type Work } from '../work';
import { BUDGET, KernelPile, PILE_BASE, type RainExports } from './kernel-pile';
import type { Pile } from './pile';

interface Exports extends RainExports {
  prepare(tileRowBytes: number, queue: number): void;
}

const lend = /* @__PURE__ */ defineKernel<Exports>(code);

// The kernel's layout of a half tile.
const HIGH = 16;
const LIVE = 32;
const QUEUED = 118;
const HALF = 128;
const TILE = 256;

/** A long strip is mostly spare tiles, and past this many its places would not fit 31 bits. */
const MAX_TILES = 2 ** 19;

/** Rows and columns of tiles. A ring of spare ones takes the grains that fall off the edge. */
function tilesOf({ shape }: Domain): number[] {
  return shape.map((side) => Math.ceil(side / 16) + 2);
}

class TilePile extends KernelPile<Exports> {
  private readonly tileRowBytes: number;
  private readonly queue: number;
  private readonly bytes: Uint8Array;

  constructor(
    private readonly domain: Domain,
    kernel: Kernel<Exports>,
    budget: number,
  ) {
    const [tileRows, tileCols] = tilesOf(domain);
    const tiles = tileRows * tileCols;
    super(kernel, budget, TILE * tiles + 4 * (budget + 2 * tiles));
    this.tileRowBytes = TILE * tileCols;
    this.queue = PILE_BASE + TILE * tiles;
    this.bytes = new Uint8Array(this.buffer);
  }

  /** 8 × the address of the cell's low height bit, plus its place in that byte. */
  protected placeOf(cell: number): number {
    const cols = this.domain.shape[1];
    const row = (cell / cols) | 0;
    const col = cell - row * cols;
    const tile = PILE_BASE + ((row >> 4) + 1) * this.tileRowBytes + ((col >> 4) + 1) * TILE;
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

  *load(heights: Uint8Array): Work<void> {
    this.bytes.fill(0, PILE_BASE, this.queue);
    // A tile with no live cell seems to be waiting already, and so is never queued.
    for (let half = PILE_BASE; half < this.queue; half += HALF) this.bytes[half + QUEUED] = 1;
    yield* inSlices(heights.length, (from, to) => this.write(heights, from, to));
    this.kernel.exports.prepare(this.tileRowBytes, this.queue);
  }

  heightAt(cell: number): number {
    if (!isLive(this.domain, cell)) return 0;
    const place = this.placeOf(cell);
    const low = (this.bytes[place >> 3] >> (place & 7)) & 1;
    const high = (this.bytes[(place >> 3) + HIGH] >> (place & 7)) & 1;
    return low + 2 * high;
  }
}

/** Gives nothing where edges wrap, the tiles are too many, or WebAssembly is blocked. */
export function tilePile(domain: Domain, budget = BUDGET): Pile | undefined {
  const [tileRows, tileCols] = tilesOf(domain);
  const kernel = domain.wrapsCols || tileRows * tileCols > MAX_TILES ? undefined : lend();
  return kernel && new TilePile(domain, kernel, budget);
}
