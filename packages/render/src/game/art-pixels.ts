/** Paints cells of art as pixels of at most 255 colours, which the encoders then take as a grid. */
import type { Grid } from '@gridfall/grid-core';
import { inRows, type Work } from '@gridfall/grid-core/internal';
import { applyPalette, quantize } from 'gifenc/dist/gifenc.esm.js';
import { MAX_COLORS } from '../color/palettes';
import { toHex, type Rgb } from '../color/rgb';
import { join } from '../encode/bytes';
import { coverage } from '../picture/shapes';
import type { PictureOptions } from '../picture/size';
import { flatten } from './paths';
import type { ArtLayer } from './types';

/** Art is painted at most this large, and enlarged from there. */
const LARGEST_SPRITE = 256;
const SAMPLE_SIDE = 24;
const MOST_SPRITES = 512;

function filled(path: string, side: number): Float32Array {
  const shares = new Float32Array(side * side);
  for (const outline of flatten(path)) {
    for (let line = 0; line < side; line++) {
      coverage(outline, side, line).forEach((share, x) => (shares[line * side + x] += share));
    }
  }
  return shares;
}

/** A pixel is covered as far as it lies within half the width of some piece of the line. */
function stroked(path: string, width: number, side: number): Float32Array {
  const shares = new Float32Array(side * side);
  const reach = (width * side + 1) / 2;
  const span = (from: number, to: number): number[] => [
    Math.max(0, Math.ceil(Math.min(from, to) - reach)),
    Math.min(side - 1, Math.max(from, to) + reach),
  ];
  for (const line of flatten(path)) {
    for (let piece = 1; piece < line.length; piece++) {
      const [x0, y0, x1, y1] = [...line[piece - 1], ...line[piece]].map((at) => at * side - 0.5);
      const [across, down] = [x1 - x0, y1 - y0];
      const [[left, right], [top, bottom]] = [span(x0, x1), span(y0, y1)];
      for (let y = top; y <= bottom; y++) {
        for (let x = left; x <= right; x++) {
          const along = ((x - x0) * across + (y - y0) * down) / (across ** 2 + down ** 2 || 1);
          const near = Math.max(0, Math.min(1, along));
          const gap = Math.sqrt((x - x0 - near * across) ** 2 + (y - y0 - near * down) ** 2);
          shares[y * side + x] = Math.max(
            shares[y * side + x],
            Math.min(width * side, reach - gap),
          );
        }
      }
    }
  }
  return shares;
}

/** Red, green, blue and opacity, from 0 to 255. */
function partsOf(color: string): number[] {
  return [1, 3, 5, 7].map((at) => parseInt(color.slice(at, at + 2) || 'ff', 16));
}

function* paint(layers: readonly ArtLayer[], side: number, ground: Rgb): Work<Uint8ClampedArray> {
  const background = [...ground, 255];
  const rgba = new Uint8ClampedArray(4 * side * side).map((_, at) => background[at % 4]);
  for (const { path, color, fade = color, width, clip } of layers) {
    const shares = width ? stroked(path, width, side) : filled(path, side);
    const inside = clip ? filled(clip, side) : undefined;
    const [top, bottom] = [color, fade].map(partsOf);
    for (let y = 0, at = 0; y < side; y++) {
      const faded = Math.max(0, Math.min(1, ((y + 0.5) / side - 0.1) / 0.8));
      const parts = top.map((part, index) => part + (bottom[index] - part) * faded);
      for (const end = at + side; at < end; at++) {
        const opacity = (Math.min(1, shares[at]) * (inside?.[at] ?? 1) * parts[3]) / 255;
        for (let part = 0; opacity > 0 && part < 3; part++) {
          rgba[4 * at + part] += (parts[part] - rgba[4 * at + part]) * opacity;
        }
      }
    }
    yield;
  }
  return rgba;
}

export interface Artist<Cell> {
  /** The same for cells that look alike. */
  readonly keyOf: (cell: Cell) => string;
  readonly layersOf: (cell: Cell) => readonly ArtLayer[];
  readonly background: Rgb;
}

export interface ArtPainter<Cell> {
  /** With which to encode the grids of pixels. */
  readonly options: PictureOptions;
  draw(board: readonly (readonly Cell[])[]): Work<Grid>;
}

/** The colours are chosen for the `samples`. */
export function* artPainter<Cell>(
  { keyOf, layersOf, background }: Artist<Cell>,
  samples: readonly Cell[],
  scale: number,
): Work<ArtPainter<Cell>> {
  const pixels: Uint8Array[] = [];
  for (const cell of new Map(samples.map((sample) => [keyOf(sample), sample])).values())
    pixels.push(new Uint8Array(yield* paint(layersOf(cell), SAMPLE_SIDE, background)));
  const colors = quantize(join(pixels), MAX_COLORS);
  const side = Math.min(scale, LARGEST_SPRITE);
  const nearest = Uint16Array.from({ length: scale }, (_, at) => (at * side) / scale);
  const sprites = new Map<string, Uint8Array>();
  function* draw(board: readonly (readonly Cell[])[]): Work<Grid> {
    const [height, width] = [board.length * scale, board[0].length * scale];
    const data = new Uint8Array(height * width);
    for (const [at, cell] of board.flat().entries()) {
      const sprite =
        sprites.get(keyOf(cell)) ??
        applyPalette(yield* paint(layersOf(cell), side, background), colors);
      if (sprites.size === MOST_SPRITES) sprites.clear();
      sprites.set(keyOf(cell), sprite);
      const corner = Math.floor((at * scale) / width) * scale * width + ((at * scale) % width);
      yield* inRows(scale, scale, (y, x, end) => {
        for (; x < end; x++) data[corner + y * width + x] = sprite[nearest[y] * side + nearest[x]];
      });
      yield;
    }
    return { shape: [height, width], data };
  }
  return { options: { subject: 'ant', palette: colors.map(toHex), scale: 1 }, draw };
}
