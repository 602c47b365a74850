/** The cells that a claim is checked over, numbered layer by layer and row by row. */
import type { BoxShape, Grid, Lattice } from '@gridfall/grid-core';
import { NEIGHBORS, sidesOf } from '@gridfall/grid-core/internal';
import type { Claim, Lookup } from './check-claim';

const modulo = (value: number, by: number): number => ((value % by) + by) % by;

export class Window {
  readonly count: number;

  /** Places count from the result's first cell, and the window's own first lies at `corner`. */
  constructor(
    readonly sides: BoxShape,
    readonly corner: BoxShape = [0, 0, 0],
  ) {
    this.count = sides[0] * sides[1] * sides[2];
  }

  placeOf(cell: number): BoxShape {
    const { sides, corner } = this;
    const line = Math.floor(cell / sides[2]);
    return [
      Math.floor(line / sides[1]) + corner[0],
      (line % sides[1]) + corner[1],
      (cell % sides[2]) + corner[2],
    ];
  }

  /** Reads a grid whose first cell lies at `first`. */
  lookup(grid: Grid, first: BoxShape, outside: Lookup): Lookup {
    const [layers, rows, cols] = sidesOf(grid);
    return (cell) => {
      const place = this.placeOf(cell);
      const [layer, row, col] = [place[0] - first[0], place[1] - first[1], place[2] - first[2]];
      const isInside =
        layer >= 0 && layer < layers && row >= 0 && row < rows && col >= 0 && col < cols;
      return isInside ? grid.data[(layer * rows + row) * cols + col] : outside(cell);
    };
  }

  /** Reads a tile that repeats from the result's first cell. */
  repeat(tile: Grid): Lookup {
    const [layers, rows, cols] = sidesOf(tile);
    if (tile.data.length === 1) return () => tile.data[0];
    return (cell) => {
      const [layer, row, col] = this.placeOf(cell);
      return tile.data[
        (modulo(layer, layers) * rows + modulo(row, rows)) * cols + modulo(col, cols)
      ];
    };
  }

  edges(lattice: Lattice, wraps: readonly boolean[]): Claim['around'] {
    const { sides, corner } = this;
    const kinds = NEIGHBORS[lattice];
    return (cell, visit) => {
      const place = this.placeOf(cell);
      for (const step of kinds[(place[1] + place[2]) & (kinds.length - 1)]) {
        let next = 0;
        for (let axis = 0; axis < 3; axis++) {
          const along = place[axis] - corner[axis] + step[axis];
          const isInside = along >= 0 && along < sides[axis];
          next =
            next * sides[axis] +
            (isInside ? along : wraps[axis] ? modulo(along, sides[axis]) : NaN);
        }
        if (next >= 0) visit(next);
      }
    };
  }

  name(cell: number, lattice: Lattice): string {
    const [layer, row, col] = this.placeOf(cell);
    return `${lattice === 'cubic' ? `Layer ${layer}, row` : 'Row'} ${row}, column ${col}`;
  }
}
