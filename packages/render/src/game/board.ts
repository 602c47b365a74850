/** A game's board as the encoders take it. */
import type { Grid } from '@gridfall/grid-core';
import { Field, isRecord } from '@gridfall/grid-core/internal';
import { readPalette } from '../color/palettes';
import type { Rgb } from '../color/rgb';
import type { ColorOptions } from '../color/shader';
import { cellArt, type ArtLayer, type GameCell } from './art';
import { square } from './paths';

export type Board = readonly (readonly GameCell[])[];

/** The values that the subject `candy` draws as other than a candy. */
const [BOMB, WALL, FROSTING, INGREDIENT] = [-1, -2, -3, -4];

function valueOf({ terrain, frosting, candy }: GameCell): number {
  if (terrain === 'wall') return WALL;
  if (frosting) return FROSTING;
  if (candy?.kind === 'bomb') return BOMB;
  return candy?.kind === 'ingredient' ? INGREDIENT : (candy?.color ?? 0);
}

/** The board as plain squares, for a scale too small for its art. */
export function gridOfBoard(board: Board): Grid {
  const rows = new Field(board, { name: 'cells', code: 'bad-cell' }).items('rows of cells', 1);
  const cols = rows[0].list('a row of cells', 1).length;
  const cells = rows.flatMap((row) => row.items(`a row of ${cols} cells`, cols, cols));
  const values = cells.map((cell) =>
    isRecord(cell.value) ? valueOf(cell.value) : cell.expected('a cell'),
  );
  return { shape: [rows.length, cols], data: Int32Array.from(values) };
}

/** Cells that look alike have the same key. */
export function lookOf({ terrain, candy, jelly, frosting, locked, exit }: GameCell): string {
  return [terrain, candy?.kind, candy?.color, jelly, frosting, locked, exit].join();
}

/** The colour around and between the cells. */
export function backgroundOf({ palette = 'candy' }: ColorOptions): Rgb {
  return readPalette(palette).colors[0];
}

/** A cell's art, on a floor that tells it from a gap. */
export function layersOf(cell: GameCell, options: ColorOptions): ArtLayer[] {
  const floor = { path: square(0.025, 0.16), color: '#8080a024' };
  return [...(cell.terrain === 'gap' ? [] : [floor]), ...cellArt(cell, options)];
}
