/** Runs the kernel: lays out its memory, and makes tiles as the carrier needs them. */
import { defineKernel, type Kernel } from '@gridfall/grid-core/internal';
import * as layout from '../../kernels/layout';
import code from '../../kernels/walk.ts?kernel';
import type { CompiledRule } from '../rule';
import { PlainWalker } from './plain-walker';
import { TileMap } from './tile-map';
import { colStep, rowStep, touches, Walker, type Box, type Patch, type Task } from './walker';

interface Exports {
  configure(colors: number, blockShift: number, table: number, lineBytes: number): void;
  walk(tile: number, bursts: number): number;
  clearTile(tile: number): void;
  countTile(tile: number): void;
  unpackTile(tile: number): void;
  colorAt(tile: number, row: number, col: number): number;
  paint(tile: number, row: number, col: number, color: number): void;
}

const lend = /* @__PURE__ */ defineKernel<Exports>(code);

/** A rule whose table of 2×2 blocks would have more entries walks a cell at a time. */
const MAX_VISITS = 2 ** 20;

/** The fastest walker that this host allows. */
export function createWalker(rule: CompiledRule, maxMemory: number): Walker {
  const kernel = lend();
  return kernel ? new BlockWalker(rule, maxMemory, kernel) : new PlainWalker(rule, maxMemory);
}

class BlockWalker extends Walker {
  /** Addresses in the kernel's memory. */
  private readonly tiles = new TileMap<number>();
  private readonly firstTile: number;
  private readonly blockValues: number;
  /** A tile is `1 << shift` cells on a side. */
  private readonly shift: number;
  private words: Int32Array;

  constructor(
    rule: CompiledRule,
    maxMemory: number,
    private readonly kernel: Kernel<Exports>,
  ) {
    super(rule, maxMemory);
    const { colors, states, moves } = rule;
    const fits = colors ** 4 <= layout.MAX_BLOCK_VALUES && 16 * states * colors ** 4 <= MAX_VISITS;
    const blockShift = fits ? 1 : 0;
    this.blockValues = fits ? colors ** 4 : colors;
    this.shift = layout.TILE_SHIFT + blockShift;
    const table = layout.MOVES + 8 * moves.length;
    const lineBytes = this.blockValues * layout.VISIT_BYTES;
    this.firstTile = table + (fits ? 16 : 4) * states * lineBytes;
    this.words = new Int32Array(kernel.reserve(this.firstTile));
    this.words.fill(0, table / 4, this.firstTile / 4).set(moves, layout.MOVES / 4);
    kernel.exports.configure(colors, blockShift, table, lineBytes);
  }

  walk(bursts: number): void {
    const base = layout.REGISTERS / 4;
    for (const end = this.bursts + bursts; this.bursts < end;) {
      const tile = this.tileAround(this.row, this.col);
      const { words, box } = this;
      words[base + layout.ROW] = this.row;
      words[base + layout.COL] = this.col;
      words[base + layout.HEADING] = this.heading;
      words[base + layout.STATE] = this.state;
      for (let side = 0; side < 4; side++) words[base + layout.BOX + side] = box[side];
      const walked = this.kernel.exports.walk(tile, end - this.bursts);
      this.row = words[base + layout.ROW];
      this.col = words[base + layout.COL];
      this.heading = words[base + layout.HEADING];
      this.state = words[base + layout.STATE];
      for (let side = 0; side < 4; side++) box[side] = words[base + layout.BOX + side];
      for (let index = 0; index < words[base + layout.RECORDS]; index++) {
        const record = words[layout.RECORD_LOG / 4 + index];
        this.addRecord(record & 3, this.bursts + (record >> 2));
      }
      this.infections += words[base + layout.INFECTIONS];
      this.bursts += walked;
    }
  }

  colorAt(row: number, col: number): number {
    const tile = this.tiles.get(row >> this.shift, col >> this.shift);
    const mask = (1 << this.shift) - 1;
    return tile ? this.kernel.exports.colorAt(tile, row & mask, col & mask) : 0;
  }

  paint(row: number, col: number, color: number): void {
    const mask = (1 << this.shift) - 1;
    this.kernel.exports.paint(this.tileAround(row, col), row & mask, col & mask, color);
  }

  *patches(within: Box): Iterable<Patch> {
    const side = 1 << this.shift;
    for (const tile of this.tiles.values()) {
      const { words } = this;
      const top = words[(tile + layout.TILE_TOP) / 4];
      const left = words[(tile + layout.TILE_LEFT) / 4];
      if (!touches(within, top, left, side)) continue;
      this.kernel.exports.unpackTile(tile);
      const cells = new Uint8Array(words.buffer, layout.SCRATCH, side * side).slice();
      yield { top, left, side, cells };
    }
  }

  *census(): Task<number[]> {
    const { colors } = this.rule;
    const counts = new Array<number>(colors).fill(0);
    const tiles = [...this.tiles.values()];
    const histogram = layout.HISTOGRAM / 4;
    for (let first = 0; first < tiles.length; first += 1024) {
      const blocks = this.words.subarray(histogram, histogram + this.blockValues).fill(0);
      for (const tile of tiles.slice(first, first + 1024)) this.kernel.exports.countTile(tile);
      blocks.forEach((count, value) => {
        for (; count && value; value = Math.floor(value / colors)) counts[value % colors] += count;
      });
      yield;
    }
    return counts.slice(1);
  }

  release(): void {
    this.kernel.release();
  }

  private tileAround(row: number, col: number): number {
    const { shift } = this;
    return this.tiles.get(row >> shift, col >> shift) ?? this.addTile(row >> shift, col >> shift);
  }

  private addTile(tileRow: number, tileCol: number): number {
    const used = this.tiles.size * layout.TILE_BYTES;
    this.checkMemory(used + layout.TILE_BYTES);
    const tile = this.firstTile + used;
    if (tile + layout.TILE_BYTES > this.words.byteLength) {
      const spare = Math.min(used / 2 + 2 ** 17, 2 ** 24);
      this.words = new Int32Array(this.kernel.reserve(tile + spare));
    }
    const { words } = this;
    this.kernel.exports.clearTile(tile);
    words[(tile + layout.TILE_TOP) / 4] = tileRow << this.shift;
    words[(tile + layout.TILE_LEFT) / 4] = tileCol << this.shift;
    for (let heading = 0; heading < 4; heading++) {
      const neighbor = this.tiles.get(tileRow + rowStep(heading), tileCol + colStep(heading));
      if (!neighbor) continue;
      words[tile / 4 + heading] = neighbor;
      words[neighbor / 4 + (heading ^ 2)] = tile;
    }
    this.tiles.set(tileRow, tileCol, tile);
    return tile;
  }
}
