/** Draws a game's board in layers: the ground, the candies, and what covers them. */
import type { Candy, Cell, GameState } from '@gridfall/candy-crush';
import type { Position } from '@gridfall/grid-core';
import { candyArt, EXIT_ART, frostingArt, jellyArt, LOCK_ART, WALL_ART } from '../../candy/art';
import { floorArt, stamp } from '../../candy/sprites';
import { boxOf, cellsOf, overlap, type Pen } from '../../stage/scene';

/** Draws a candy that rests in a cell. */
export type Resting = (candy: Candy, row: number, col: number) => void;

export function* cellsInView(pen: Pen, state: GameState): Generator<[Cell, ...Position]> {
  for (const [row, col] of cellsOf(overlap(boxOf(state.shape), pen.visible))) {
    yield [state.cells[row][col], row, col];
  }
}

export function drawGround(pen: Pen, state: GameState, dark: boolean): void {
  for (const [{ terrain, jelly }, row, col] of cellsInView(pen, state)) {
    if (terrain === 'open') stamp(pen, floorArt(dark, row, col), row, col);
    if (jelly) stamp(pen, jellyArt(jelly), row, col);
  }
}

export function drawCandy(pen: Pen, candy: Candy, row: number, col: number, size = 1): void {
  // A plain candy leaves a rim, in which jelly shows.
  stamp(pen, candyArt(candy), row, col, size * (candy.kind === 'wrapped' ? 1 : 0.92));
}

export function drawResting(pen: Pen, state: GameState, draw: Resting): void {
  for (const [{ candy }, row, col] of cellsInView(pen, state)) if (candy) draw(candy, row, col);
}

export function drawCovers(pen: Pen, state: GameState): void {
  for (const [{ terrain, frosting, jelly, locked, exit }, row, col] of cellsInView(pen, state)) {
    if (terrain === 'wall') stamp(pen, WALL_ART, row, col);
    if (frosting) stamp(pen, frostingArt(frosting), row, col, jelly ? 0.82 : 1);
    if (locked) stamp(pen, LOCK_ART, row, col);
    if (exit) stamp(pen, EXIT_ART, row + 0.52, col, 0.34);
  }
}

export function drawBoard(pen: Pen, state: GameState, dark: boolean, draw?: Resting): void {
  drawGround(pen, state, dark);
  drawResting(pen, state, draw ?? ((candy, row, col) => drawCandy(pen, candy, row, col)));
  drawCovers(pen, state);
}
