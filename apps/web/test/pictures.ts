/** Expected colours come from the render package, and saved files are read by other decoders. */
import { Painter, tilingOf } from '@gridfall/render';
import { GifReader } from 'omggif';
import { PNG } from 'pngjs';
import { expect } from 'vitest';

export function cellsOf(rows: unknown[][], [top, left] = [0, 0]) {
  return rows.flatMap((line, row) => line.map((_, col) => [top + row, left + col] as const));
}

export function colorsOf(rows: number[][], subject, lattice?) {
  const bytes = new Painter(rows, { subject, lattice }).rgba(rows);
  return rows.flat().map((_, at) => [...bytes.subarray(4 * at, 4 * at + 4)]);
}

/** Waits until the canvas shows these cells, with the first at `origin`. */
export function seesGrid(visitor, rows: number[][], subject, origin?, within?) {
  const pixels = () => visitor.pixels(cellsOf(rows, origin), within);
  return expect.poll(pixels).toEqual(colorsOf(rows, subject));
}

/** A cell's middle as a row and a column of the stage, less the half that the visitor adds. */
export function placeOf(lattice, cell) {
  const [x, y] = tilingOf(lattice).centerOf(cell);
  return [y - 0.5, x - 0.5] as const;
}

/** Waits until each cell of a lattice has its colour just inside all of its corners. */
export function seesTiles(visitor, rows: number[][], subject, lattice, origin?) {
  const tiling = tilingOf(lattice);
  const places = cellsOf(rows, origin).flatMap((cell) => {
    const [x, y] = tiling.centerOf(cell);
    return tiling.cornersOf(cell).map(([left, top]) => [(4 * top + y) / 5, (4 * left + x) / 5]);
  });
  const corners = tiling.cornersOf([0, 0]).length;
  const colors = colorsOf(rows, subject, lattice).flatMap((color) => Array(corners).fill(color));
  return expect.poll(() => visitor.pixels(places, [0, 0])).toEqual(colors);
}

/** The colour in the middle of each cell of a picture that has this many rows, columns and cells of margin. */
function sample(width: number, height: number, [rows, cols, margin = 0], pixels: Uint8Array) {
  return Array.from({ length: rows * cols }, (_, at) => {
    const y = Math.floor(((Math.floor(at / cols) + margin + 0.5) * height) / (rows + 2 * margin));
    const pixel =
      y * width + Math.floor((((at % cols) + margin + 0.5) * width) / (cols + 2 * margin));
    return [...pixels.subarray(4 * pixel, 4 * pixel + 4)];
  });
}

export function pngCells(bytes: Uint8Array, shape) {
  const { width, height, data } = PNG.sync.read(bytes);
  return sample(width, height, shape, data);
}

export function gifCells(bytes: Uint8Array, shape) {
  const gif = new GifReader(bytes);
  const pixels = new Uint8Array(4 * gif.width * gif.height);
  return Array.from({ length: gif.numFrames() }, (_, frame) => {
    gif.decodeAndBlitFrameRGBA(frame, pixels);
    return sample(gif.width, gif.height, shape, pixels);
  });
}

const CANDIES = colorsOf([[1, 2, 3, 4, 5, 6]], 'candy');

function hueOf([red, green, blue]: number[]) {
  return Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
}

/** The candy, from 1 to 6, that a shaded pixel belongs to, or 0 for the pale board. */
export function candyOf(pixel: number[]) {
  const channels = pixel.slice(0, 3);
  if (Math.max(...channels) - Math.min(...channels) < 40) return 0;
  const likeness = CANDIES.map((color) => Math.cos(hueOf(color) - hueOf(pixel)));
  return 1 + likeness.indexOf(Math.max(...likeness));
}

/** Waits until the canvas shows candies of these colours. Pixels are taken above any number. */
export function seesCandies(visitor, rows: number[][]) {
  const candies = async () => (await visitor.pixels(cellsOf(rows), [0.3, 0.5])).map(candyOf);
  return expect.poll(candies).toEqual(rows.flat());
}
