/** Each colour has its own outline, in a cell from -1/2 to 1/2. They match those of saved pictures. */
import { Painter } from '@gridfall/render';

type Point = readonly [x: number, y: number];

/** Colours past this many come round again. */
const COLORS = 40;
const YELLOW = 3;

/** Corners at these radii in turn, clockwise from the top, each rounded by `round`. */
function polygon(corners: number, radii: number[], round: number, turn = 0, drop = 0): Path2D {
  const points = Array.from({ length: corners }, (_, at): Point => {
    const [angle, radius] = [2 * Math.PI * (at / corners + turn), radii[at % radii.length]];
    return [radius * Math.sin(angle), drop - radius * Math.cos(angle)];
  });
  const path = new Path2D();
  points.forEach(([x, y], at) => {
    const towards = ([toX, toY]: Point): Point => [x + (toX - x) * round, y + (toY - y) * round];
    path.lineTo(...towards(points[(at + corners - 1) % corners]));
    path.quadraticCurveTo(x, y, ...towards(points[(at + 1) % corners]));
  });
  path.closePath();
  return path;
}

const OUTLINES: readonly [name: string, make: () => Path2D][] = [
  ['circle', () => new Path2D('M-.39 0a.39 .39 0 1 1 .78 0a.39 .39 0 1 1-.78 0Z')],
  ['square', () => polygon(4, [0.495], 0.28, 1 / 8)],
  ['star', () => polygon(10, [0.51, 0.25], 0.3, 0, 0.035)],
  ['triangle', () => polygon(3, [0.58], 0.22, 0, 0.085)],
  ['diamond', () => polygon(4, [0.5, 0.44], 0.2)],
  ['hexagon', () => polygon(6, [0.43], 0.18)],
  [
    'flower',
    () => new Path2D('M0-.3A.2 .2 0 1 1 .3 0A.2 .2 0 1 1 0 .3A.2 .2 0 1 1-.3 0A.2 .2 0 1 1 0-.3Z'),
  ],
];
const COLOR_NAMES = ['red', 'orange', 'yellow', 'green', 'blue', 'purple', 'pink', 'pale blue'];

export function outlineOf(color: number): Path2D {
  return OUTLINES[(color - 1) % OUTLINES.length][1]();
}

export function nameOfCandy(color: number): string {
  const [shape] = OUTLINES[(color - 1) % OUTLINES.length];
  return `${COLOR_NAMES.at(color - 1) ?? `colour ${color}`} ${shape}`;
}

const numbers = [Array.from({ length: COLORS }, (_, at) => at + 1)];
const painter = new Painter(numbers, { subject: 'candy' });
const RGB = Array.from(painter.indices(numbers), (index) => painter.colors[index]);

/** A candy's colour, towards white for a positive `shade` and towards black for a negative one. */
export function tint(color: number, shade = 0): string {
  // Darkened yellow is olive, so its shadows lean hard to amber.
  const end = shade > 0 ? [255, 255, 255] : color === YELLOW ? [190, 70, -160] : [0, 0, 0];
  const parts = RGB[(color - 1) % COLORS].map((part, at) =>
    Math.round(part + (end[at] - part) * Math.abs(shade)),
  );
  return `rgb(${parts.join(' ')})`;
}
