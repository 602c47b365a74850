/** Draws a game's board in layers: the ground, the candies, and what covers them. */
import type { Candy, Cell } from '@gridfall/candy-crush';
import { boxIntersection, boxOf, type Position } from '@gridfall/grid-core';
import { artOf, candyArt } from '../../candy/art';
import { floorArt, stamp } from '../../candy/sprites';
import { cellsOf, type Pen } from '../../stage/scene';
import type { GameState } from './types';

/** Draws a candy that rests in a cell. */
export type Resting = (candy: Candy, row: number, col: number) => void;

export function* cellsInView(pen: Pen, state: GameState): Generator<[Cell, ...Position]> {
  for (const [row, col] of cellsOf(boxIntersection(boxOf(state.shape), pen.visible))) {
    yield [state.cells[row][col], row, col];
  }
}

export function drawGround(pen: Pen, state: GameState, dark: boolean): void {
  for (const [{ terrain, jelly, under, conveyor }, row, col] of cellsInView(pen, state)) {
    if (terrain === 'open') stamp(pen, floorArt(dark, row, col), row, col);
    if (jelly || under || conveyor) stamp(pen, artOf({ jelly, under, conveyor }), row, col);
  }
}

export function drawCandy(pen: Pen, candy: Candy, row: number, col: number, size = 1): void {
  stamp(pen, candyArt(candy), row, col, size);
}

export function drawResting(pen: Pen, state: GameState, draw: Resting): void {
  for (const [{ candy }, row, col] of cellsInView(pen, state)) if (candy) draw(candy, row, col);
}

export function drawCovers(pen: Pen, state: GameState): void {
  for (const [cell, row, col] of cellsInView(pen, state)) {
    const { frosting, locked, cover, exit, gravity, portalIn, portalOut, cannon } = cell;
    const terrain = cell.terrain === 'wall' ? cell.terrain : undefined;
    if (
      terrain ||
      frosting ||
      locked ||
      cover ||
      exit ||
      gravity ||
      portalIn ||
      portalOut ||
      cannon
    )
      stamp(
        pen,
        artOf({ terrain, frosting, locked, cover, exit, gravity, portalIn, portalOut, cannon }),
        row,
        col,
      );
  }
}

export function drawBoard(pen: Pen, state: GameState, dark: boolean, draw?: Resting): void {
  drawGround(pen, state, dark);
  drawResting(pen, state, draw ?? ((candy, row, col) => drawCandy(pen, candy, row, col)));
  drawCovers(pen, state);
}
