/** A box of cells is held as one grid, with its layers one below another. */
import { GridfallError } from './errors';
import { checkShape, toRows, type Cells, type Grid } from './grid';
import { argument } from './internal/field';

export type BoxShape = readonly [layers: number, rows: number, cols: number];

/** The sides of a box. A flat grid is one layer. */
export function sidesOf({ shape: [rows, cols], layers = 1 }: Omit<Grid, 'data'>): BoxShape {
  return [layers, rows / layers, cols];
}

export function checkLayers(grid: Grid): BoxShape {
  checkShape((Object(grid) as Partial<Grid>).shape);
  const { layers = 1, shape } = grid;
  if (Number.isInteger(layers) && layers > 0 && shape[0] % layers === 0) return sidesOf(grid);
  throw new GridfallError('bad-shape', `The ${shape[0]} rows must make up whole layers.`);
}

/**
 * A copy of one layer of a box, counted from 0.
 *
 * @example
 * png(layerOf(identity(31, { lattice: 'cubic' }), 15), { lattice: 'cubic' });
 */
export function layerOf<Data extends Cells>(grid: Grid<Data>, layer: number): Grid<Data> {
  const [layers, rows, cols] = checkLayers(grid);
  const start = argument('layer', layer).whole(0, layers - 1) * rows * cols;
  return { shape: [rows, cols], data: grid.data.slice(start, start + rows * cols) as Data };
}

/** A box as arrays nested three deep. */
export function toLayers(grid: Grid<Exclude<Cells, bigint[]>>): number[][][];
export function toLayers(grid: Grid): number[][][] | bigint[][][];
export function toLayers(grid: Grid): (number | bigint)[][][] {
  return Array.from({ length: checkLayers(grid)[0] }, (_, layer) => toRows(layerOf(grid, layer)));
}
