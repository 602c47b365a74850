/** Runs the kernel: lays out its memory, and makes tiles as the carrier needs them. */
import type { Box } from '@gridfall/grid-core';
import { COL_STEPS, defineKernel, ROW_STEPS } from '@gridfall/grid-core/internal';
import type { Kernel, Work } from '@gridfall/grid-core/internal';
import * as layout from '../../kernels/layout';
import code from '../../kernels/walk.ts?kernel';
import type { CompiledRule } from '../rule';
import { touches, type Patch } from './patch';
import { PlainWalker } from './plain-walker';
import { boxOfSides, sidesOf } from './sides';
import { TileMap } from './tile-map';
import { Walker } from './walker';

interface Exports {
  configure(colors: number, spotBits: number, table: number, lineBytes: number): void;
  walk(tile: number, bursts: number): number;
  clearTile(tile: number): void;
  countTile(tile: number): void;
  unpack(tile: number, top: number, left: number): void;
  colorAt(tile: number, row: number, col: number): number;
  paint(tile: number, row: number, col: number, color: number): void;
}

const lend = /* @__PURE__ */ defineKernel<Exports>(code);

/** A table with more block values and states than this falls too far out of the fastest cache. */
const MOST_VALUES = 2500;

/** Blocks are as large as their table allows: 2 for 2×2 cells, 1 for 1×2, or 0 for one cell. */
function chooseSpotBits({ colors, states }: CompiledRule): number {
  return colors ** 4 * states <= MOST_VALUES ? 2 : colors ** 2 * states <= MOST_VALUES ? 1 : 0;
}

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
  /** A tile has `1 << rowShift` rows of cells, and `1 << colShift` columns. */
  private readonly rowShift: number;
  private readonly colShift: number;
  private words: Int32Array;

  constructor(
    rule: CompiledRule,
    maxMemory: number,
    private readonly kernel: Kernel<Exports>,
  ) {
    super(rule, maxMemory);
    const { colors, states, moves } = rule;
    const spotBits = chooseSpotBits(rule);
    this.blockValues = colors ** (1 << spotBits);
    this.rowShift = layout.TILE_SHIFT + (spotBits >> 1);
    this.colShift = layout.TILE_SHIFT + Math.min(spotBits, 1);
    const table = layout.MOVES + 8 * moves.length;
    const lineBytes = this.blockValues * layout.VISIT_BYTES;
    this.firstTile = table + (4 << spotBits) * states * lineBytes;
    this.words = new Int32Array(kernel.reserve(this.firstTile));
    this.words.fill(0, table / 4, this.firstTile / 4).set(moves, layout.MOVES / 4);
    kernel.exports.configure(colors, spotBits, table, lineBytes);
  }

  walk(bursts: number): void {
    const base = layout.REGISTERS / 4;
    for (const end = this.bursts + bursts; this.bursts < end;) {
      const tile = this.tileAround(this.row, this.col);
      const { words } = this;
      words[base + layout.ROW] = this.row;
      words[base + layout.COL] = this.col;
      words[base + layout.HEADING] = this.heading;
      words[base + layout.STATE] = this.state;
      words.set(sidesOf(this.box), base + layout.BOX);
      const walked = this.kernel.exports.walk(tile, end - this.bursts);
      this.row = words[base + layout.ROW];
      this.col = words[base + layout.COL];
      this.heading = words[base + layout.HEADING];
      this.state = words[base + layout.STATE];
      if (words[base + layout.RECORDS]) this.box = boxOfSides(words.subarray(base + layout.BOX));
      for (let index = 0; index < words[base + layout.RECORDS]; index++) {
        const record = words[layout.RECORD_LOG / 4 + index];
        this.addRecord(record & 3, this.bursts + (record >> 2));
      }
      this.infections += words[base + layout.INFECTIONS];
      this.bursts += walked;
    }
  }

  colorAt(row: number, col: number): number {
    const { rowShift, colShift } = this;
    const tile = this.tiles.get(row >> rowShift, col >> colShift);
    return tile
      ? this.kernel.exports.colorAt(tile, lowBits(row, rowShift), lowBits(col, colShift))
      : 0;
  }

  paint(row: number, col: number, color: number): void {
    const tile = this.tileAround(row, col);
    this.kernel.exports.paint(
      tile,
      lowBits(row, this.rowShift),
      lowBits(col, this.colShift),
      color,
    );
  }

  *patches(within: Box): Iterable<Patch> {
    const side = layout.TILE_BLOCKS;
    for (const tile of this.tiles.values()) {
      for (let row = 0; row < 1 << this.rowShift; row += side) {
        for (let col = 0; col < 1 << this.colShift; col += side) {
          const top = this.words[(tile + layout.TILE_TOP) / 4] + row;
          const left = this.words[(tile + layout.TILE_LEFT) / 4] + col;
          if (!touches(within, top, left, side)) continue;
          this.kernel.exports.unpack(tile, row, col);
          const cells = new Uint8Array(this.words.buffer, layout.SCRATCH, side * side).slice();
          yield { top, left, side, cells };
        }
      }
    }
  }

  *census(): Work<number[]> {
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
    const tileRow = row >> this.rowShift;
    const tileCol = col >> this.colShift;
    return this.tiles.get(tileRow, tileCol) ?? this.addTile(tileRow, tileCol);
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
    words[(tile + layout.TILE_TOP) / 4] = tileRow << this.rowShift;
    words[(tile + layout.TILE_LEFT) / 4] = tileCol << this.colShift;
    for (let heading = 0; heading < 4; heading++) {
      const neighbor = this.tiles.get(tileRow + ROW_STEPS[heading], tileCol + COL_STEPS[heading]);
      if (!neighbor) continue;
      words[tile / 4 + heading] = neighbor;
      words[neighbor / 4 + (heading ^ 2)] = tile;
    }
    this.tiles.set(tileRow, tileCol, tile);
    return tile;
  }
}

function lowBits(value: number, count: number): number {
  return value & ((1 << count) - 1);
}
