/** The outlines of candies and of the carrier in a unit cell, shared by pixels and SVG. */
import { nameOf, type Subject } from '../color/palettes';
import { EXTRA_COUNT } from '../color/schemes';
import { HEADINGS, type CarrierMark } from './frame';
import type { PictureOptions } from './size';

export type Outline = readonly (readonly [x: number, y: number])[];

export const CARRIER_COLOR = [255, 45, 120] as const;

/** Below this scale an arrow cannot be read: the carrier fills its cell in a GIF, and a PNG omits it. */
export const ARROW_SCALE = 5;
const SHAPE_SCALE = 12;
const POINTS = 60;

/** Colours of the caller's own come as plain squares, exactly as given. */
export function drawsShapes(subject: Subject, scale: number, { palette }: PictureOptions): boolean {
  const isNamed = palette === undefined || nameOf(palette) !== undefined;
  return subject === 'candy' && scale >= SHAPE_SCALE && isNamed;
}

/** `radius` takes the angle clockwise from the top. */
function polar(radius: (angle: number) => number, drop = 0): Outline {
  return Array.from({ length: POINTS }, (_, point) => {
    const angle = (2 * Math.PI * point) / POINTS;
    return [0.5 + radius(angle) * Math.sin(angle), 0.5 + drop - radius(angle) * Math.cos(angle)];
  });
}

/** A regular polygon with a corner at the angle `turn`, and its corners rounded. */
function polygon(sides: number, inner: number, outer: number, turn = 0, drop = 0): Outline {
  const sector = (2 * Math.PI) / sides;
  return polar((angle) => {
    const straight = inner / Math.cos(((angle + turn) % sector) - sector / 2);
    return (straight ** -14 + outer ** -14) ** (-1 / 14);
  }, drop);
}

function star(points: number, inner: number, outer: number, drop = 0): Outline {
  return polar((angle) => {
    const fromTip = Math.acos(Math.cos(points * angle)) / Math.PI;
    return 1 / ((1 - fromTip) / outer + fromTip / inner);
  }, drop);
}

const CANDIES: (() => Outline)[] = [
  () => polar(() => 0.4),
  () => polygon(4, 0.36, 0.46, Math.PI / 4),
  () => star(5, 0.24, 0.47, 0.035),
  () => polygon(3, 0.265, 0.49, 0, 0.1),
  () => polygon(4, 0.33, 0.48),
  () => polygon(6, 0.375, 0.5),
  () => polar((angle) => 0.35 - 0.09 * Math.cos(4 * angle)),
];

function square(margin: number): Outline {
  const [near, far] = [margin, 1 - margin];
  return [
    [near, near],
    [far, near],
    [far, far],
    [near, far],
  ];
}

/** A bomb, a wall, frosting, and an ingredient like a drop. */
const EXTRAS: (() => Outline)[] = [
  () => star(10, 0.3, 0.47),
  () => square(0),
  () => square(0.04),
  () => polar((angle) => 0.33 + 0.21 * (1 - Math.sin(angle / 2)) ** 3, 0.09),
];

/** The shape of the candy whose colour has this index. */
export function candyOutline(index: number): Outline {
  if (index <= EXTRA_COUNT) return EXTRAS[index - 1]();
  return CANDIES[(index - EXTRA_COUNT - 1) % CANDIES.length]();
}

export function carrierOutline(heading: CarrierMark['heading']): Outline {
  if (!heading)
    return [
      [0.5, 0],
      [1, 0.5],
      [0.5, 1],
      [0, 0.5],
    ];
  let outline: Outline = [
    [0.5, 0],
    [1, 1],
    [0.5, 0.78],
    [0, 1],
  ];
  for (let turns = HEADINGS.indexOf(heading); turns > 0; turns--) {
    outline = outline.map(([x, y]) => [1 - y, x]);
  }
  return outline;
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
