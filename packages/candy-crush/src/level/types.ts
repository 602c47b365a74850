import type { GridInput, Position } from '@gridfall/grid-core';

export type Goal =
  | { readonly type: 'score'; readonly target: number }
  | { readonly type: 'collect'; readonly color: number; readonly target: number }
  | { readonly type: 'jelly' }
  | { readonly type: 'ingredients'; readonly target: number };

/** Points. Those for a candy are multiplied by the cascade step that clears it. */
export interface Scoring {
  readonly candy: number;
  /** For making each kind of special. */
  readonly striped: number;
  readonly wrapped: number;
  readonly bomb: number;
  /** For each layer removed. */
  readonly jelly: number;
  readonly frosting: number;
  readonly lock: number;
  readonly ingredient: number;
  /** For each move left over at a win. */
  readonly spareMove: number;
}

/** A level as it is written. Layers are rows of text, a symbol a cell, where `.` is the default. */
export interface LevelFile {
  readonly $schema?: string;
  readonly version: 1;
  readonly name?: string;
  /** May be left out when `layout` is given. */
  readonly rows?: number;
  readonly cols?: number;
  /** Candies have the colours 1 to this. */
  readonly colors: number;
  readonly moves: number;
  readonly goals: readonly Goal[];
  /** `.` a dealt candy, `1`-`9` and `A`-`V` a given colour, `#` wall, `-` gap, `@` ingredient. */
  readonly layout?: readonly string[];
  /** `1`-`9`: layers of jelly. */
  readonly jelly?: readonly string[];
  /** `1`-`9`: layers of frosting. */
  readonly frosting?: readonly string[];
  /** `x`: a locked candy. */
  readonly locks?: readonly string[];
  /** `-` clears its row, `|` clears its column, `w` wrapped, `b` colour bomb. */
  readonly specials?: readonly string[];
  /** Where candies come in. By default, each cell with only gaps above it. */
  readonly spawners?: readonly Position[];
  /** Where ingredients leave. By default, the lowest cell of each column. */
  readonly exits?: readonly Position[];
  /** How often each colour comes, as whole numbers. */
  readonly colorWeights?: readonly number[];
  /** For each column, the colours that come in first. */
  readonly refill?: readonly string[];
  readonly scoring?: Partial<Scoring>;
  /** The scores that earn one star, two, and so on. */
  readonly stars?: readonly number[];
  /** Any JSON of your own. */
  readonly meta?: unknown;
}

/** A checked, frozen level, with its size, layout and scoring filled in. It is a level file too. */
export interface Level extends LevelFile {
  readonly rows: number;
  readonly cols: number;
  readonly layout: readonly string[];
  readonly scoring: Scoring;
}

/** A level, its JSON text, or a bare matrix of colours. */
export type LevelInput = LevelFile | GridInput;

export const MAX_SIDE = 64;
export const MAX_MOVES = 1_000_000;
export const MAX_POINTS = 10_000;

/** A colour's symbol stands at its number. */
export const COLOR_SYMBOLS = '.123456789ABCDEFGHIJKLMNOPQRSTUV';
export const MAX_COLORS = 31;
/** With fewer, no refill can avoid a run. */
export const MIN_COLORS = 3;

export const WALL_SYMBOL = '#';
export const GAP_SYMBOL = '-';
export const INGREDIENT_SYMBOL = '@';
