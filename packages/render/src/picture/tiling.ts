/** The true shapes of a lattice's cells. Lengths count the step from one column to the next. */
import type { Box, Lattice, Position } from '@gridfall/grid-core';
import { argument, LATTICES } from '@gridfall/grid-core/internal';

export type Point = readonly [x: number, y: number];

export interface Tiling {
  centerOf(cell: Position): Point;
  /** Clockwise. */
  cornersOf(cell: Position): Point[];
  cellAt(x: number, y: number): Position;
  /** The least rectangle that holds the cells of a box. */
  boundsOf(box: Box): Box;
}

const ROOT_3 = Math.sqrt(3);
/** From a row of hexagons to the next, and from a hexagon's centre to a corner. */
const [RISE, RADIUS] = [ROOT_3 / 2, 1 / ROOT_3];

// prettier-ignore
const SQUARES: Tiling = {
  centerOf: ([row, col]) => [col + 0.5, row + 0.5],
  cornersOf: ([row, col]) => [[col, row], [col + 1, row], [col + 1, row + 1], [col, row + 1]],
  cellAt: (x, y) => [Math.floor(y), Math.floor(x)],
  boundsOf: (box) => box,
};

/** Each row lies half a cell further right than the one above. */
const HEXAGONS: Tiling = {
  centerOf: ([row, col]) => [col + row / 2, row * RISE],
  cornersOf(cell) {
    const [x, y] = HEXAGONS.centerOf(cell);
    return [0, 1, 2, 3, 4, 5].map((corner) => [
      x + RADIUS * Math.sin((corner * Math.PI) / 3),
      y - RADIUS * Math.cos((corner * Math.PI) / 3),
    ]);
  },
  // The nearest centre is in the row above the point or the one below.
  cellAt(x, y) {
    const row = Math.floor(y / RISE);
    const [upper, lower] = [Math.round(x - row / 2), Math.round(x - (row + 1) / 2)];
    const above = (x - upper - row / 2) ** 2 + (y - row * RISE) ** 2;
    const below = (x - lower - (row + 1) / 2) ** 2 + (y - (row + 1) * RISE) ** 2;
    return above <= below ? [row, upper] : [row + 1, lower];
  },
  boundsOf: ({ top, left, rows, cols }) => ({
    top: top * RISE - RADIUS,
    left: left + top / 2 - 0.5,
    rows: (rows - 1) * RISE + 2 * RADIUS,
    cols: cols + (rows - 1) / 2,
  }),
};

/** A cell whose row + col is even points up, and has its neighbour below. */
const TRIANGLES: Tiling = {
  centerOf: ([row, col]) => [col + 1, (row + ((row + col) & 1 ? 1 / 3 : 2 / 3)) * ROOT_3],
  cornersOf([row, col]) {
    const [top, bottom] = [row * ROOT_3, (row + 1) * ROOT_3];
    // prettier-ignore
    return (row + col) & 1 ? [[col, top], [col + 2, top], [col + 1, bottom]] : [[col + 1, top], [col + 2, bottom], [col, bottom]];
  },
  // A strip one unit wide is cut in two by a diagonal: the cell on its right starts there.
  cellAt(x, y) {
    const [row, col] = [Math.floor(y / ROOT_3), Math.floor(x)];
    const down = y / ROOT_3 - row;
    return [row, x - col >= ((row + col) & 1 ? down : 1 - down) ? col : col - 1];
  },
  boundsOf: ({ top, left, rows, cols }) => ({
    top: top * ROOT_3,
    left,
    rows: rows * ROOT_3,
    cols: cols + 1,
  }),
};

export function isSquare(lattice: Lattice | undefined): boolean {
  return lattice !== 'triangular' && lattice !== 'honeycomb';
}

/**
 * Where pictures put a lattice's cells, for drawing on a canvas of your own.
 *
 * @example
 * tilingOf('triangular').cornersOf([0, 0]).length; // 6
 */
export function tilingOf(lattice: Lattice = 'square'): Tiling {
  if (isSquare(argument('lattice', lattice).choice(LATTICES))) return SQUARES;
  return lattice === 'triangular' ? HEXAGONS : TRIANGLES;
}
