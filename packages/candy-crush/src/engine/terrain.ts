/**
 * All that a level fixes, as tables. Cells are numbered row by row with a margin all round, so
 * that a cell's neighbours are at ±1 and ±stride with no test for an edge.
 */
import type { Position } from '@gridfall/grid-core';
import { isPlayable } from '../level/layers';
import { COLOR_SYMBOLS, GAP_SYMBOL, type Level } from '../level/types';
import { chooseScanner, type Scanner } from './scan';

/** Two neighbouring cells. The candy at the first is dragged onto the second. */
export type Move = readonly [from: Position, to: Position];

export class Terrain {
  readonly rows: number;
  readonly cols: number;
  readonly stride: number;
  readonly size: number;
  readonly rowOf: Uint8Array;
  readonly colOf: Uint8Array;
  /** The cells in play, row by row. */
  readonly cells: readonly number[];
  /** The next cell up that is not a gap, or 0. */
  readonly above: Uint16Array;
  /** Each column's lowest cell that is not a gap, or 0. */
  readonly floors: Uint16Array;
  readonly spawners: Uint8Array;
  readonly exits: readonly number[];
  /** Each colour, as many times as its weight. */
  readonly bag: Uint8Array;
  /** Each column's scripted colours. */
  readonly scripts: readonly (readonly number[])[];
  /** Whether a cell can ever be out of reach from above. */
  readonly hasSlides: boolean;
  readonly ingredientTarget: number;
  readonly jellyLayers: number;
  private readonly moves: (Move | undefined)[];

  constructor(
    readonly level: Level,
    readonly scanner: Scanner = chooseScanner(),
  ) {
    const { rows, cols, layout } = level;
    this.rows = rows;
    this.cols = cols;
    this.stride = cols + 1;
    this.size = (rows + 2) * this.stride + 1;
    this.rowOf = new Uint8Array(this.size);
    this.colOf = new Uint8Array(this.size);
    this.above = new Uint16Array(this.size);
    this.floors = new Uint16Array(cols);
    this.cells = this.linkCells();
    this.moves = new Array<Move | undefined>(2 * this.size).fill(undefined);

    const tops = this.cells.filter((at) => this.above[at] === 0);
    this.spawners = new Uint8Array(this.size);
    for (const at of level.spawners?.map((cell) => this.index(cell)) ?? tops) this.spawners[at] = 1;
    const lowest = new Map(this.cells.map((at) => [this.colOf[at], at]));
    this.exits = level.exits?.map((cell) => this.index(cell)) ?? [...lowest.values()];

    const weights = level.colorWeights ?? new Array<number>(level.colors).fill(1);
    this.bag = Uint8Array.from(
      weights.flatMap((count, at) => new Array<number>(count).fill(at + 1)),
    );
    this.scripts = Array.from({ length: cols }, (_, col) =>
      Array.from(level.refill?.[col] ?? '', (symbol) => COLOR_SYMBOLS.indexOf(symbol)),
    );
    this.hasSlides = !!(level.frosting ?? level.locks ?? level.spawners) || /#/.test(layout.join());
    const targets = level.goals.map((goal) => (goal.type === 'ingredients' ? goal.target : 0));
    this.ingredientTarget = Math.max(...targets);
    this.jellyLayers = this.cells.reduce((sum, at) => sum + this.layers(level.jelly, at), 0);
  }

  private linkCells(): number[] {
    const cells = [];
    for (let row = 0; row < this.rows; row++) {
      for (let col = 0; col < this.cols; col++) {
        const at = this.index([row, col]);
        const symbol = this.level.layout[row][col];
        this.rowOf[at] = row;
        this.colOf[at] = col;
        if (isPlayable(symbol)) cells.push(at);
        if (symbol === GAP_SYMBOL) continue;
        this.above[at] = this.floors[col];
        this.floors[col] = at;
      }
    }
    return cells;
  }

  index([row, col]: Position): number {
    return (row + 1) * this.stride + col + 1;
  }

  position(at: number): Position {
    return [this.rowOf[at], this.colOf[at]];
  }

  /** What one of the level's layers draws at a cell. */
  symbol(layer: readonly string[] | undefined, at: number): string {
    return layer ? layer[this.rowOf[at]][this.colOf[at]] : '.';
  }

  layers(layer: readonly string[] | undefined, at: number): number {
    return Number(this.symbol(layer, at)) || 0;
  }

  /** A swap's code is twice its first cell, plus 1 if the second is below rather than right. */
  target(swap: number): number {
    return (swap >> 1) + (swap & 1 ? this.stride : 1);
  }

  /** A swap as callers see it. It is frozen, so that one copy serves every game of the level. */
  move(swap: number): Move {
    return (this.moves[swap] ??= Object.freeze([
      Object.freeze(this.position(swap >> 1)),
      Object.freeze(this.position(this.target(swap))),
    ] as const));
  }
}

const compiled = /* @__PURE__ */ new WeakMap<Level, Terrain>();

export function terrainOf(level: Level): Terrain {
  const terrain = compiled.get(level) ?? new Terrain(level);
  compiled.set(level, terrain);
  return terrain;
}
