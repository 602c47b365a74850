/**
 * Saved pictures of a game show its real art. It is drawn off screen, and brought down to the 255
 * commonest colours of a sample, which makes each picture a grid for the render package to encode.
 */
import type { Grid, Shape } from '@gridfall/grid-core';
import type { PictureOptions } from '@gridfall/render';
import { boxOf, type Pen } from '../../stage/scene';

export type Drawing = (pen: Pen) => void;

const COLORS = 255;
const BACKGROUND = '#0f1018';
const MARGIN = 0.25;

/** A pixel's colour, to `bits` bits a channel. */
function binOf(pixels: Uint8ClampedArray, at: number, bits: number): number {
  const cut = 8 - bits;
  return (
    ((((pixels[at] >> cut) << bits) | (pixels[at + 1] >> cut)) << bits) | (pixels[at + 2] >> cut)
  );
}

/** The mean colour of each of the fullest bins. */
function commonest(samples: Uint8ClampedArray[]): number[][] {
  const bins = Array.from({ length: 2 ** 12 }, () => ({ count: 0, sums: [0, 0, 0] }));
  for (const pixels of samples) {
    for (let at = 0; at < pixels.length; at += 4) {
      const bin = bins[binOf(pixels, at, 4)];
      bin.count++;
      for (let part = 0; part < 3; part++) bin.sums[part] += pixels[at + part];
    }
  }
  const fullest = bins.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
  return fullest
    .slice(0, COLORS)
    .map(({ count, sums }) => sums.map((sum) => Math.round(sum / count)));
}

export class Camera {
  readonly options: PictureOptions;
  private readonly pen: Pen;
  private readonly colors: number[][];
  private readonly nearest = new Int16Array(2 ** 18).fill(-1);

  /** `side` is the longer side of the picture, in pixels. */
  constructor(shape: Shape, side: number, samples: Drawing[]) {
    const scale = Math.min(Math.floor(side / Math.max(...shape)), 96);
    const place = (cells: number): number => Math.round((cells + MARGIN) * scale);
    const canvas = new OffscreenCanvas(place(shape[1] + MARGIN), place(shape[0] + MARGIN));
    const context = canvas.getContext('2d', {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
    this.pen = { context, scale, density: 1, visible: boxOf(shape), now: 0, x: place, y: place };
    this.colors = commonest(samples.map((drawing) => this.expose(drawing).data));
    const palette = this.colors.map((color) =>
      color.map((part) => part.toString(16).padStart(2, '0')).join(''),
    );
    this.options = { subject: 'ant', scale: 1, palette };
  }

  shoot(drawing: Drawing): Grid<Uint8Array> {
    const { data: pixels, width, height } = this.expose(drawing);
    const data = new Uint8Array(width * height);
    for (let cell = 0; cell < data.length; cell++) {
      const bin = binOf(pixels, 4 * cell, 6);
      if (this.nearest[bin] < 0) this.nearest[bin] = this.findNearest(pixels.subarray(4 * cell));
      data[cell] = this.nearest[bin];
    }
    return { shape: [height, width], data };
  }

  private findNearest([red, green, blue]: Uint8ClampedArray): number {
    const gaps = this.colors.map(
      (color) => (color[0] - red) ** 2 + (color[1] - green) ** 2 + (color[2] - blue) ** 2,
    );
    return gaps.indexOf(Math.min(...gaps));
  }

  private expose(drawing: Drawing): ImageData {
    const { context } = this.pen;
    const { width, height } = context.canvas;
    context.fillStyle = BACKGROUND;
    context.fillRect(0, 0, width, height);
    drawing(this.pen);
    return context.getImageData(0, 0, width, height);
  }
}
