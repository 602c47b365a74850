/** Art is painted once at each size, and stamped from then on. */
import type { Pen } from '../stage/scene';
import { paintArt, tileArt, type Art } from './art';

/** Sprites are kept until they have so many pixels in all. A small one counts for more than it has. */
const MOST_PIXELS = 2 ** 24;
const LEAST_PIXELS = 2 ** 12;
let pixels = 0;
const sprites = new Map<string, OffscreenCanvas>();

export function spriteOf(art: Art, side: number): OffscreenCanvas {
  const known = sprites.get(`${side} ${art.key}`);
  if (known) return known;
  const canvas = new OffscreenCanvas(side, side);
  const context = canvas.getContext('2d');
  context?.setTransform(side, 0, 0, side, side / 2, side / 2);
  if (context) paintArt(context, art);
  if (pixels > MOST_PIXELS) {
    sprites.clear();
    pixels = 0;
  }
  pixels += Math.max(side * side, LEAST_PIXELS);
  sprites.set(`${side} ${art.key}`, canvas);
  return canvas;
}

/** Draws art in the cell at a row and column, which need not be whole. */
export function stamp(pen: Pen, art: Art, row: number, col: number, size = 1): void {
  const side = Math.ceil(pen.scale);
  const [x, y] = [pen.x(col + 0.5) - (side * size) / 2, pen.y(row + 0.5) - (side * size) / 2];
  pen.context.drawImage(
    spriteOf(art, side),
    Math.round(x),
    Math.round(y),
    side * size,
    side * size,
  );
}

/** The square of the board under a cell. */
export function floorArt(dark: boolean, row: number, col: number): Art {
  const color = (dark ? ['#232637', '#1c1f2d'] : ['#ffffff', '#faf8f4'])[(row + col) & 1];
  return tileArt(color, 0.025);
}

export const clamp = (share: number): number => Math.min(Math.max(share, 0), 1);
export const ease = (share: number): number => share * share * (3 - 2 * share);

/** The size of a candy that is being crushed: it swells, then goes. */
export function popSize(share: number): number {
  return share < 0.3 ? 1 + 0.6 * share : 1.18 * (1 - ease((share - 0.3) / 0.7));
}

/** Crumbs that fly out of a crushed candy. */
export function drawCrumbs(pen: Pen, row: number, col: number, color: string, share: number): void {
  const { context, scale } = pen;
  if (share < 0.3) return;
  context.fillStyle = color;
  for (let crumb = 0; crumb < 6; crumb++) {
    const [angle, reach] = [crumb * 1.047 + row * 2 + col, 0.15 + 0.5 * share];
    context.beginPath();
    const [x, y] = [
      pen.x(col + 0.5 + reach * Math.cos(angle)),
      pen.y(row + 0.5 + reach * Math.sin(angle)),
    ];
    context.arc(x, y, 0.11 * scale * (1 - share), 0, 2 * Math.PI);
    context.fill();
  }
}

export function drawRing(pen: Pen, row: number, col: number, color: string, isTinted = true): void {
  const { context, scale } = pen;
  context.beginPath();
  context.roundRect(pen.x(col + 0.04), pen.y(row + 0.04), 0.92 * scale, 0.92 * scale, 0.16 * scale);
  context.fillStyle = `${color}38`;
  if (isTinted) context.fill();
  context.strokeStyle = color;
  context.lineWidth = 0.045 * scale;
  context.stroke();
}
