/** A film of a game shows its motion. That is drawn off screen, and brought down to 255 colours. */
import { boxOf, type Grid, type Shape } from '@gridfall/grid-core';
import type { PictureOptions } from '@gridfall/render';
import { applyPalette, quantize } from 'gifenc/dist/gifenc.esm.js';
import type { Pen } from '../../stage/scene';

export type Drawing = (pen: Pen) => void;

const BACKGROUND = '#0f1018';
const MARGIN = 0.25;
/** The longer side of the picture, in pixels. */
const SIDE = 440;

export class Offscreen {
  /** With which to encode the grids that `draw` gives. */
  readonly options: PictureOptions;
  private readonly pen: Pen;
  private readonly colors: ReturnType<typeof quantize>;

  /** The colours are chosen from the `samples`. */
  constructor(shape: Shape, samples: Drawing[]) {
    const scale = Math.min(Math.floor(SIDE / Math.max(...shape)), 96);
    const place = (cells: number): number => Math.round((cells + MARGIN) * scale);
    const canvas = new OffscreenCanvas(place(shape[1] + MARGIN), place(shape[0] + MARGIN));
    const context = canvas.getContext('2d', {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
    this.pen = { context, scale, density: 1, visible: boxOf(shape), now: 0, x: place, y: place };
    const bytes = 4 * canvas.width * canvas.height;
    const pixels = new Uint8Array(samples.length * bytes);
    samples.forEach((drawing, at) => pixels.set(this.pixelsOf(drawing).data, at * bytes));
    this.colors = quantize(pixels, 255);
    const palette = this.colors.map((color) =>
      color.map((part) => part.toString(16).padStart(2, '0')).join(''),
    );
    this.options = { subject: 'ant', scale: 1, palette };
  }

  draw(drawing: Drawing): Grid {
    const { data, width, height } = this.pixelsOf(drawing);
    return { shape: [height, width], data: applyPalette(data, this.colors) };
  }

  private pixelsOf(drawing: Drawing): ImageData {
    const { context } = this.pen;
    const { width, height } = context.canvas;
    context.fillStyle = BACKGROUND;
    context.fillRect(0, 0, width, height);
    drawing(this.pen);
    return context.getImageData(0, 0, width, height);
  }
}
