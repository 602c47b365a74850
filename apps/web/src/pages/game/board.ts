/** Draws a game's board in layers: the ground, the candies, and what covers them. */
import type { Candy, Cell, GameState } from '@gridfall/candy-crush';
import { boxIntersection, boxOf, type Position } from '@gridfall/grid-core';
import { artOf, candyArt } from '../../candy/art';
import { floorArt, stamp } from '../../candy/sprites';
import { cellsOf, type Pen } from '../../stage/scene';

/** Draws a candy that rests in a cell. */
export type Resting = (candy: Candy, row: number, col: number) => void;

export function* cellsInView(pen: Pen, state: GameState): Generator<[Cell, ...Position]> {
  for (const [row, col] of cellsOf(boxIntersection(boxOf(state.shape), pen.visible))) {
    yield [state.cells[row][col], row, col];
  }
}

export function drawGround(pen: Pen, state: GameState, dark: boolean): void {
  for (const [{ terrain, jelly }, row, col] of cellsInView(pen, state)) {
    if (terrain === 'open') stamp(pen, floorArt(dark, row, col), row, col);
    if (jelly) stamp(pen, artOf({ jelly }), row, col);
  }
}

export function drawCandy(pen: Pen, candy: Candy, row: number, col: number, size = 1): void {
  stamp(pen, candyArt(candy), row, col, size);
}

export function drawResting(pen: Pen, state: GameState, draw: Resting): void {
  for (const [{ candy }, row, col] of cellsInView(pen, state)) if (candy) draw(candy, row, col);
}

export function drawCovers(pen: Pen, state: GameState): void {
  for (const [{ terrain, frosting, locked, exit }, row, col] of cellsInView(pen, state)) {
    if (terrain === 'wall' || frosting || locked || exit)
      stamp(pen, artOf({ terrain, frosting, locked, exit }), row, col);
  }
}

export function drawBoard(pen: Pen, state: GameState, dark: boolean, draw?: Resting): void {
  drawGround(pen, state, dark);
  drawResting(pen, state, draw ?? ((candy, row, col) => drawCandy(pen, candy, row, col)));
  drawCovers(pen, state);
}
