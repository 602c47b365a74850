/** Lines differ in colour, dash and marker, so that no reader has to rely on colour. */
import { element, round, textElement, textWidth } from './markup';

type Point = readonly [x: number, y: number];

export interface Look {
  readonly color: string;
  readonly dash: string;
  /** A path around the point where it starts. */
  readonly marker: string;
}

/** Each has a contrast of at least 3 with both white and the dark theme. */
export const LINE_COLORS = ['#0f78e5', '#d9730d', '#26a391', '#a9437b', '#9a7fe8', '#7d7d55'];
const DASHES = ['none', '7 3', '2 3', '9 3 2 3', '12 5'];
const MARKERS = [
  'm-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z',
  'm-3-3h6v6h-6z',
  'm0-4.5l4 7.5h-8z',
  'm0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z',
];

const LETTER = 7;
const SWATCH = 30;
const GAP = 16;
const ROW = 20;

export function lookOf(index: number): Look {
  return {
    color: LINE_COLORS[index % LINE_COLORS.length],
    dash: DASHES[index % DASHES.length],
    marker: MARKERS[index % MARKERS.length],
  };
}

export function line(points: readonly Point[], { color, dash }: Look): string {
  return element('polyline', {
    points: points.map((point) => point.map(round).join()).join(' '),
    fill: 'none',
    stroke: color,
    'stroke-width': 2,
    'stroke-linejoin': 'round',
    'stroke-dasharray': dash,
  });
}

export function marker([x, y]: Point, look: Look): string {
  return element('path', { d: `M${round(x)} ${round(y)}${look.marker}`, fill: look.color });
}

/** The names in rows between `left` and `right`, and the height that rows after the first take. */
export function legend(
  series: readonly { readonly name: string }[],
  left: number,
  top: number,
  right: number,
): { parts: string[]; extraHeight: number } {
  const room = Math.floor((right - left - SWATCH) / LETTER);
  let [x, extraHeight] = [left, 0];
  const parts = series.flatMap(({ name }, index) => {
    const width = SWATCH + LETTER * Math.min(room, textWidth(name));
    if (x + width > right) [x, extraHeight] = [left, extraHeight + ROW];
    const [start, y, look] = [x, top + extraHeight + ROW / 2, lookOf(index)];
    x += width + GAP;
    const ends = [0, 24].map((offset): Point => [start + offset, y]);
    const label = textElement(name, { x: start + SWATCH, y: y + 4 }, room);
    return [line(ends, look), marker([start + 12, y], look), label];
  });
  return { parts, extraHeight };
}
