/** Draws a row of cells as lines of pixels, so that no encoder ever holds a whole picture. */
import { mix, type Rgb } from '../color/rgb';
import type { Outline } from '../game/paths';
import type { AntMark } from './frame';
import { ARROW_SCALE, candyOutline, CARRIER_COLOR, coverage, drawAnt } from './shapes';

/** The first so many colours get blends with the background, for smooth edges. */
const SOFT_COLORS = 16;
const EDGE_STEPS = 4;
/** Up to this scale, the lines of each shape are kept. */
const KEPT_SCALE = 128;

export interface RasterOptions {
  readonly scale: number;
  readonly hasShapes: boolean;
  readonly hasCarrier: boolean;
}

export class Raster {
  /** The cells' colours, followed by those of the edges and the carrier. */
  readonly colors: Rgb[];
  private readonly scale: number;
  private readonly hasShapes: boolean;
  private readonly firstBlend: number;
  private readonly outlines: (Outline | undefined)[] = [];
  private readonly strips = new Map<number, Uint8Array>();

  constructor(colors: readonly Rgb[], { scale, hasShapes, hasCarrier }: RasterOptions) {
    this.scale = scale;
    this.hasShapes = hasShapes;
    this.colors = [...colors];
    this.firstBlend = colors.length;
    for (const color of hasShapes ? colors.slice(1, 1 + SOFT_COLORS) : []) {
      for (let step = 1; step < EDGE_STEPS; step++) {
        this.colors.push(mix(colors[0], color, step / EDGE_STEPS));
      }
    }
    if (hasCarrier) this.colors.push(CARRIER_COLOR);
  }

  /** Whether all the lines of a row are the same. `ants` are those of that row, if it has any. */
  isFlat(ants?: readonly AntMark[]): boolean {
    return !this.hasShapes && (!ants || this.scale < ARROW_SCALE);
  }

  /** Draws line `line` of a row of colour indices, whose first cell is in column `firstCol`. */
  draw(
    cells: Uint8Array,
    line: number,
    into: Uint8Array,
    ants: readonly AntMark[] = [],
    firstCol = 0,
  ): void {
    const { scale } = this;
    if (this.hasShapes) this.drawShapes(cells, line, into);
    else if (scale === 1) into.set(cells);
    else {
      for (let col = 0, x = 0; col < cells.length; col++) {
        for (const end = x + scale; x < end; x++) into[x] = cells[col];
      }
    }
    for (const { position, angle } of ants) {
      const left = (position[1] - firstCol) * scale;
      if (left >= 0)
        drawAnt(angle, scale, line, into.subarray(left, left + scale), this.colors.length - 1);
    }
  }

  private drawShapes(cells: Uint8Array, line: number, into: Uint8Array): void {
    if (this.scale > KEPT_SCALE) this.strips.clear();
    into.fill(0);
    cells.forEach((index, col) => {
      if (index === 0) return;
      const key = line * 256 + index;
      const strip = this.strips.get(key) ?? this.makeStrip(index, line);
      this.strips.set(key, strip);
      into.set(strip, col * this.scale);
    });
  }

  private makeStrip(index: number, line: number): Uint8Array {
    const outline = (this.outlines[index] ??= candyOutline(index));
    const blends = this.firstBlend + (index - 1) * (EDGE_STEPS - 1) - 1;
    const shares = coverage(outline, this.scale, line);
    return new Uint8Array(this.scale).map((_, x) => {
      if (index > SOFT_COLORS) return shares[x] < 0.5 ? 0 : index;
      const step = Math.round(shares[x] * EDGE_STEPS);
      return step === 0 ? 0 : step === EDGE_STEPS ? index : blends + step;
    });
  }
}
