/** The classic pieces. */
import { readPalette } from '../color/palettes';
import { mix, toHex, type Rgb } from '../color/rgb';
import { EXTRA_COUNT, makeScheme } from '../color/schemes';
import { candyPath, disc, transform } from './paths';
import type { ArtLayer, Tint } from './types';

const NO_COLOR: Rgb = [150, 152, 168];

const STRIPES: Partial<Record<string, string>> = {
  'striped-row': 'M-.5 -.18L.5 -.18M-.5 0L.5 0M-.5 .18L.5 .18',
  'striped-column': 'M-.18 -.5L-.18 .5M0 -.5L0 .5M.18 -.5L.18 .5',
};

function colorsOf(palette: string | readonly string[]): readonly Rgb[] {
  return makeScheme('candy', readPalette(palette), 0).colors.slice(1 + EXTRA_COUNT);
}

/** Making them takes longer than a cell's art does. */
let usualColors: readonly Rgb[] | undefined;

export function tintOf(palette: string | readonly string[]): Tint {
  const colors = palette === 'candy' ? (usualColors ??= colorsOf(palette)) : colorsOf(palette);
  return (color, shade) => {
    const rgb = color ? colors[(color - 1) % colors.length] : NO_COLOR;
    // Darkened yellow is olive, so its shadows lean to amber.
    const shadow: Rgb = rgb[0] > 240 && rgb[1] > 220 && rgb[2] < 130 ? [190, 70, 0] : [0, 0, 0];
    return toHex(mix(rgb, shade > 0 ? [255, 255, 255] : shadow, Math.abs(shade)));
  };
}

export function sweet(tint: Tint, color: number, size: number, stripes?: string): ArtLayer[] {
  const outline = (scale: number, y: number): string =>
    transform(candyPath(color || 1), { size: size * scale, y: size * y });
  const path = outline(1, -0.015);
  const gloss: ArtLayer[] = [
    { path, color: tint(color, 0.12), fade: tint(color, -0.12) },
    { path: outline(0.68, -0.015), color: '#ffffff85', fade: '#ffffff00' },
  ];
  return [
    { path: outline(1, 0.035), color: tint(color, -0.45) },
    ...(stripes
      ? [
          { path, color: tint(color, -0.16) },
          { path: stripes, color: '#ffffff', width: 0.08, clip: path },
        ]
      : gloss),
    { path, color: tint(color, -0.35), width: 0.02 },
  ];
}

function wrapper(tint: Tint, color: number): ArtLayer[] {
  const twist = 'M.25 0L.53 -.17L.49 -.06L.56 0L.49 .06L.53 .17Z';
  const path = [-1, 3]
    .map((eighths) => transform(twist, { angle: (eighths * Math.PI) / 4 }))
    .join('');
  return [
    { path, color: tint(color, 0.15) },
    { path, color: tint(color, -0.35), width: 0.02 },
    { path: disc(0.36), color: tint(color, 0.8) },
    { path: disc(0.36), color: tint(color, -0.2), width: 0.035 },
  ];
}

function bomb(tint: Tint): ArtLayer[] {
  // A sunflower's spiral spreads the sprinkles evenly.
  const sprinkles = Array.from({ length: 17 }, (_, at) => {
    const [angle, radius] = [at * 2.4, 0.076 * Math.sqrt(at + 0.4)];
    const path = disc(0.042, radius * Math.cos(angle), radius * Math.sin(angle));
    return { path, color: tint(1 + (at % 7), 0.15) };
  });
  const path = disc(0.39);
  return [
    { path, color: '#6b4436', fade: '#24130f' },
    { path, color: '#c9a18f', width: 0.02 },
    ...sprinkles,
  ];
}

function cherries(): ArtLayer[] {
  const cherry = (x: number, y: number): ArtLayer[] => [
    { path: disc(0.185, x, y), color: '#ff5a76', fade: '#a30d2d' },
    { path: disc(0.185, x, y), color: '#6e0a20', width: 0.02 },
    { path: disc(0.04, x - 0.065, y - 0.065), color: '#ffffffcc' },
  ];
  return [
    { path: 'M-.18 .09Q-.13 -.18 .07 -.33Q.09 -.09 .18 .13', color: '#5d9e3c', width: 0.046 },
    { path: 'M.055 -.33Q.26 -.44 .39 -.26Q.18 -.15 .055 -.33Z', color: '#58b947' },
    ...cherry(-0.18, 0.15),
    ...cherry(0.175, 0.2),
  ];
}

export function classicPiece(tint: Tint, kind: string, color: number): ArtLayer[] {
  if (kind === 'ingredient') return cherries();
  if (kind === 'bomb') return bomb(tint);
  if (kind === 'wrapped') return [...wrapper(tint, color), ...sweet(tint, color, 0.64)];
  // It leaves a rim, in which jelly shows.
  return sweet(tint, color, 0.92, STRIPES[kind]);
}
