/** The outlines of candies and of the carrier in a unit cell, shared by pixels and SVG. */
import { nameOf, type Subject } from '../color/palettes';
import { EXTRA_COUNT } from '../color/schemes';
import type { ColorOptions } from '../color/shader';
import { candyPath, flatten, polygon, square, transform, type Outline } from '../game/paths';
import type { AntMark } from './frame';
import { tilingOf, type Tiling } from './tiling';

export const CARRIER_COLOR = [255, 45, 120] as const;

/** Below this scale an arrow cannot be read: the carrier fills its cell in a GIF, and a PNG omits it. */
export const ARROW_SCALE = 5;
const SHAPE_SCALE = 12;

/** Colours of the caller's own come as plain squares, exactly as given. */
export function drawsShapes(
  subject: Subject | undefined,
  scale: number,
  { palette }: ColorOptions,
): boolean {
  const isNamed = palette === undefined || nameOf(palette) !== undefined;
  return subject === 'candy' && scale >= SHAPE_SCALE && isNamed;
}

/** A bomb, a wall, frosting, and an ingredient like a drop. */
const EXTRAS = [
  () => polygon(20, [0.47, 0.3], 0),
  () => square(0, 0),
  () => square(0.04, 0),
  () => 'M0 -.45Q.62 .42 0 .43Q-.62 .42 0 -.45Z',
];

/** The shape of the candy whose colour has this index. */
export function candyOutline(index: number): Outline {
  return flatten(index <= EXTRA_COUNT ? EXTRAS[index - 1]() : candyPath(index - EXTRA_COUNT))[0];
}

function carrierOutline(degrees: number | undefined, tiling = tilingOf()): Outline {
  if (degrees === undefined) return flatten('M0 -.5L.5 0L0 .5L-.5 0')[0];
  // Only an upright arrow in a square can be as wide as its cell, and keep its corners inside.
  const size = degrees % 90 || tiling !== tilingOf() ? 0.7 : 1;
  const angle = (degrees * Math.PI) / 180;
  return flatten(transform('M0 -.5L.5 .5L0 .28L-.5 .5', { angle, size }))[0];
}

/** An ant's outline where a tiling has its cell. */
export function outlineIn(tiling: Tiling, { position, angle }: AntMark): Outline {
  const [left, top] = tiling.centerOf(position);
  return carrierOutline(angle, tiling).map(([x, y]) => [left + x - 0.5, top + y - 0.5]);
}

/** For a cell that is `scale` pixels wide, sets those of a line that an ant covers. */
export function drawAnt(
  angle: number | undefined,
  scale: number,
  line: number,
  pixels: Uint8Array,
  index: number,
  tiling?: Tiling,
): void {
  if (scale < ARROW_SCALE) pixels.fill(index);
  else
    coverage(carrierOutline(angle, tiling), scale, line).forEach((share, x) => {
      if (share > 0.45) pixels[x] = index;
    });
}

const SAMPLES = 4;

/** For pixel row `line` of a cell, the share of each pixel that lies inside the outline. */
export function coverage(outline: Outline, scale: number, line: number): Float32Array {
  const shares = new Float32Array(scale);
  for (let sample = 0; sample < SAMPLES; sample++) {
    const y = (line + (sample + 0.5) / SAMPLES) / scale;
    const crossings: number[] = [];
    outline.forEach(([x0, y0], point) => {
      const [x1, y1] = outline[(point + 1) % outline.length];
      if (y0 <= y !== y1 <= y) crossings.push(scale * (x0 + ((x1 - x0) * (y - y0)) / (y1 - y0)));
    });
    crossings.sort((a, b) => a - b);
    for (let pair = 0; pair < crossings.length; pair += 2) {
      const [from, to] = [crossings[pair], crossings[pair + 1]];
      for (let x = Math.floor(from); x < to; x++) {
        shares[x] += (Math.min(to, x + 1) - Math.max(from, x)) / SAMPLES;
      }
    }
  }
  return shares;
}
