/** Draws a game's board in layers: the ground, the candies, and what covers them. */
import type { Candy, Cell } from '@gridfall/candy-crush';
import { boxIntersection, boxOf } from '@gridfall/grid-core';
import { artOf, candyArt, stackedArt } from '../../candy/art';
import { drawLayer, floorArt, stamp } from '../../candy/sprites';
import type { Pen } from '../../stage/scene';
import type { GameState } from './types';

/** Draws a candy that rests in a cell. */
export type Resting = (candy: Candy, row: number, col: number) => void;

type Visit = (cell: Cell, row: number, col: number) => void;

export function forEachInView(pen: Pen, { shape, cells }: GameState, visit: Visit): void {
  const { top, left, rows, cols } = boxIntersection(boxOf(shape), pen.visible);
  for (let row = top; row < top + rows; row++) {
    for (let col = left; col < left + cols; col++) visit(cells[row][col], row, col);
  }
}

function drawCells(pen: Pen, state: GameState, draw: Visit): void {
  drawLayer(pen, () => forEachInView(pen, state, draw));
}

export function drawGround(pen: Pen, state: GameState, dark: boolean): void {
  drawCells(pen, state, ({ terrain, jelly, under, conveyor }, row, col) => {
    const floor = terrain === 'open' ? floorArt(dark, row, col) : undefined;
    const laid = jelly || under || conveyor ? artOf({ jelly, under, conveyor }) : undefined;
    const art = floor && laid ? stackedArt(floor, laid) : (floor ?? laid);
    if (art) stamp(pen, art, row, col);
  });
}

export function drawCandy(
  pen: Pen,
  candy: Candy,
  row: number,
  col: number,
  size = 1,
  opacity = 1,
): void {
  stamp(pen, candyArt(candy), row, col, size, opacity);
}

export function drawResting(pen: Pen, state: GameState, draw: Resting): void {
  drawCells(pen, state, ({ candy }, row, col) => candy && draw(candy, row, col));
}

export function drawCovers(pen: Pen, state: GameState): void {
  drawCells(pen, state, (cell, row, col) => {
    const { frosting, locked, cover, exit, gravity, portalIn, portalOut, cannon } = cell;
    const terrain = cell.terrain === 'wall' ? cell.terrain : undefined;
    const covers = { terrain, frosting, locked, cover, exit, gravity, portalIn, portalOut, cannon };
    if (Object.values(covers).some(Boolean)) stamp(pen, artOf(covers), row, col);
  });
}

export function drawBoard(pen: Pen, state: GameState, dark: boolean, draw?: Resting): void {
  drawGround(pen, state, dark);
  drawResting(pen, state, draw ?? ((candy, row, col) => drawCandy(pen, candy, row, col)));
  drawCovers(pen, state);
}
