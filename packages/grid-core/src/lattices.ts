/** The lattices, each as a table of neighbours in a matrix of cells. */

/**
 * `triangular` has six neighbours, and its cells are hexagons. `honeycomb` has three, and its cells are
 * triangles. `moore` is the square with its diagonals. A `line` is one row.
 */
export type Lattice = 'square' | 'triangular' | 'honeycomb' | 'moore' | 'cubic' | 'line';

export type Step = readonly [layers: number, rows: number, cols: number];

// prettier-ignore
const UP: Step = [0, -1, 0], RIGHT: Step = [0, 0, 1], DOWN: Step = [0, 1, 0], LEFT: Step = [0, 0, -1];

/**
 * The steps to a cell's neighbours, clockwise from the top. Where there are two lists, the second is for
 * cells whose row + col is odd.
 */
// prettier-ignore
export const NEIGHBORS: Readonly<Record<Lattice, readonly (readonly Step[])[]>> = {
  square: [[UP, RIGHT, DOWN, LEFT]],
  triangular: [[UP, [0, -1, 1], RIGHT, DOWN, [0, 1, -1], LEFT]],
  honeycomb: [[RIGHT, DOWN, LEFT], [UP, RIGHT, LEFT]],
  moore: [[UP, [0, -1, 1], RIGHT, [0, 1, 1], DOWN, [0, 1, -1], LEFT, [0, -1, -1]]],
  cubic: [[UP, RIGHT, DOWN, LEFT, [-1, 0, 0], [1, 0, 0]]],
  line: [[RIGHT, LEFT]],
};

export const LATTICES = /* @__PURE__ */ Object.keys(NEIGHBORS) as readonly Lattice[];
