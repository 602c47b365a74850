/**
 * One burst at a time: the twin of the block walker, and the one used where WebAssembly is blocked.
 * Laid over another walker, it tries out that walker's future and leaves it untouched.
 */
import { boxContains, boxOf, boxUnion, type Box } from '@gridfall/grid-core';
import { COL_STEPS, ROW_STEPS, type Work } from '@gridfall/grid-core/internal';
import { touches, type Patch } from './patch';
import { TileMap } from './tile-map';
import { Walker } from './walker';

const SHIFT = 5;
const SIDE = 1 << SHIFT;
const MASK = SIDE - 1;
/** With the objects around the cells. */
const TILE_BYTES = SIDE * SIDE + 256;

export class PlainWalker extends Walker {
  /** A cell holds its colour plus one, or 0 until it is written. */
  readonly tiles = new TileMap<Patch>();
  private ground: Walker | undefined;
  /** The tile that was written last. At first it matches no cell, as no tile's top row is odd. */
  private latest: Patch = { top: 1, left: 1, side: SIDE, cells: new Uint8Array(0) };

  /** Starts where `ground` stands, with its counts at 0. */
  static over(ground: Walker): PlainWalker {
    const { rule, maxMemory, row, col, heading, state } = ground;
    const box = boxOf([1, 1], [row, col]);
    return Object.assign(new PlainWalker(rule, maxMemory), {
      ground,
      row,
      col,
      heading,
      state,
      box,
    });
  }

  /** Makes one burst, and returns what it read: `state * colors + color`. */
  step(): number {
    const { row, col, rule, box } = this;
    const cells = this.cellsAround(row, col);
    const at = indexOf(row, col);
    const color = cells[at] ? cells[at] - 1 : (this.ground?.colorAt(row, col) ?? 0);
    const read = this.state * rule.colors + color;
    const move = rule.moves[read];
    const heading = (this.heading + (move >> 8)) & 3;
    cells[at] = (move & 0xff) + 1;
    this.heading = heading;
    this.state = (move >> 16) & 0xff;
    this.infections += move >> 24;
    this.row += ROW_STEPS[heading];
    this.col += COL_STEPS[heading];
    this.bursts++;
    if (!boxContains(box, this.row, this.col)) {
      this.box = boxUnion(box, boxOf([1, 1], [this.row, this.col]));
      this.addRecord(heading, this.bursts);
    }
    return read;
  }

  walk(bursts: number): void {
    for (let burst = 0; burst < bursts; burst++) this.step();
  }

  /** The colour last written to a cell, or -1 if this walker never wrote it. */
  writtenAt(row: number, col: number): number {
    const tile = this.tiles.get(row >> SHIFT, col >> SHIFT);
    return tile ? tile.cells[indexOf(row, col)] - 1 : -1;
  }

  colorAt(row: number, col: number): number {
    return Math.max(this.writtenAt(row, col), 0);
  }

  paint(row: number, col: number, color: number): void {
    this.cellsAround(row, col)[indexOf(row, col)] = color + 1;
  }

  *patches(within: Box): Iterable<Patch> {
    for (const tile of this.tiles.values()) {
      if (!touches(within, tile.top, tile.left, SIDE)) continue;
      yield { ...tile, cells: tile.cells.map((cell) => cell && cell - 1) };
    }
  }

  *census(): Work<number[]> {
    const counts = new Array<number>(this.rule.colors + 1).fill(0);
    for (const { cells } of this.tiles.values()) {
      for (const cell of cells) counts[cell]++;
      yield;
    }
    return counts.slice(2);
  }

  release(): void {
    // The garbage collector takes the tiles.
  }

  private cellsAround(row: number, col: number): Uint8Array {
    const { latest } = this;
    if (latest.top === (row & ~MASK) && latest.left === (col & ~MASK)) return latest.cells;
    let tile = this.tiles.get(row >> SHIFT, col >> SHIFT);
    if (!tile) {
      this.checkMemory((this.tiles.size + 1) * TILE_BYTES);
      tile = {
        top: row & ~MASK,
        left: col & ~MASK,
        side: SIDE,
        cells: new Uint8Array(SIDE * SIDE),
      };
      this.tiles.set(row >> SHIFT, col >> SHIFT, tile);
    }
    this.latest = tile;
    return tile.cells;
  }
}

function indexOf(row: number, col: number): number {
  return ((row & MASK) << SHIFT) | (col & MASK);
}
