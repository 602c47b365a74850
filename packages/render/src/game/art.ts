/** How each thing in a game looks. PNG, GIF, SVG and the playground's canvas all draw these layers. */
import { Field } from '@gridfall/grid-core/internal';
import { readPalette } from '../color/palettes';
import { mix, toHex, type Rgb } from '../color/rgb';
import { EXTRA_COUNT, makeScheme } from '../color/schemes';
import type { ColorOptions } from '../color/shader';
import { candyPath, disc, square, transform } from './paths';

/** What is drawn of a game's cell. A `Cell` of `@gridfall/candy-crush` fits. */
export interface GameCell {
  readonly terrain?: string;
  readonly candy?: { readonly kind: string; readonly color: number } | null;
  readonly jelly?: number;
  readonly frosting?: number;
  readonly locked?: boolean;
  readonly exit?: boolean;
}

export interface ArtLayer {
  /** SVG path data, in a cell from -1/2 to 1/2. */
  readonly path: string;
  /** As `#rrggbb` or `#rrggbbaa`. */
  readonly color: string;
  /** If given, `color` is that at y = -0.4, and fades to this at y = 0.4. */
  readonly fade?: string;
  /** If given, the path is a line this wide with round ends. Otherwise it is filled. */
  readonly width?: number;
  /** If given, only what lies inside this path is drawn. */
  readonly clip?: string;
}

/** A candy's colour, towards white for a positive `shade` and towards black for a negative one. */
type Tint = (color: number, shade: number) => string;

const DIGITS = [
  'M-.3 -.3L.05 -.5L.05 .5',
  'M-.3 -.3Q-.2 -.5 0 -.5Q.5 -.45 .2 0L-.3 .5L.35 .5',
  'M-.3 -.4Q.3 -.65 .3 -.25Q.3 -.03 -.05 -.03Q.35 -.03 .35 .25Q.3 .65 -.3 .4',
  'M.2 .5L.2 -.5L-.35 .22L.38 .22',
  'M.3 -.5L-.22 -.5L-.27 -.08Q.35 -.25 .35 .2Q.3 .65 -.3 .42',
  'M.22 -.5Q-.35 -.5 -.33 .15Q-.3 .5 0 .5Q.33 .5 .33 .2Q.3 -.3 -.33 .05',
  'M-.33 -.5L.33 -.5L-.1 .5',
  'M0 -.05Q-.55 -.4 0 -.5Q.55 -.4 0 -.05Q-.65 .4 0 .5Q.65 .4 0 -.05',
  'M-.22 .5Q.35 .5 .33 -.15Q.3 -.5 0 -.5Q-.33 -.5 -.33 -.2Q-.3 .3 .33 -.05',
];

const STRIPES: Partial<Record<string, string>> = {
  'striped-row': 'M-.5 -.18L.5 -.18M-.5 0L.5 0M-.5 .18L.5 .18',
  'striped-column': 'M-.18 -.5L-.18 .5M0 -.5L0 .5M.18 -.5L.18 .5',
};

function tintOf(palette: string | readonly string[]): Tint {
  const colors = makeScheme('candy', readPalette(palette), 0).colors.slice(1 + EXTRA_COUNT);
  return (color, shade) => {
    const rgb = colors[(color - 1) % colors.length];
    // Darkened yellow is olive, so its shadows lean to amber.
    const shadow: Rgb = rgb[0] > 240 && rgb[1] > 220 && rgb[2] < 130 ? [190, 70, 0] : [0, 0, 0];
    return toHex(mix(rgb, shade > 0 ? [255, 255, 255] : shadow, Math.abs(shade)));
  };
}

function digit(count: number, x: number, y: number, color: string): ArtLayer {
  return {
    path: transform(DIGITS[Math.min(count, 9) - 1], { size: 0.17, x, y }),
    color,
    width: 0.04,
  };
}

function sweet(tint: Tint, color: number, size: number, stripes?: string): ArtLayer[] {
  const outline = (scale: number, y: number): string =>
    transform(candyPath(color), { size: size * scale, y: size * y });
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

function candy(tint: Tint, kind: string, color: number): ArtLayer[] {
  if (kind === 'ingredient') return cherries();
  if (kind === 'bomb' || color === 0) return bomb(tint);
  if (kind === 'wrapped') return [...wrapper(tint, color), ...sweet(tint, color, 0.64)];
  // It leaves a rim, in which jelly shows.
  return sweet(tint, color, 0.92, STRIPES[kind]);
}

/** A second layer is deeper and has a second rim. More than that are numbered. */
function jelly(layers: number): ArtLayer[] {
  return [
    { path: square(0.035, 0.16), color: layers > 1 ? '#ec4f9dc8' : '#ff8fc77a' },
    { path: square(0.045, 0.15), color: layers > 1 ? '#b81d6d' : '#f56fb2', width: 0.035 },
    ...(layers > 1 ? [{ path: square(0.11, 0.1), color: '#ffffff90', width: 0.025 }] : []),
    ...(layers > 2 ? [digit(layers, -0.35, -0.33, '#ffffff')] : []),
  ];
}

function frosting(layers: number): ArtLayer[] {
  const block = square(0.085, 0.13);
  const drips =
    'Q.4 .26 .28 .06Q.23 -.04 .18 .1Q.1 .44 .01 .1Q-.04 -.05 -.1 .08Q-.19 .28 -.27 .04Q-.32 -.06 -.36 .1';
  return [
    { path: block, color: ['#e9c795', '#c98f55', '#8f5a33'][Math.min(layers, 3) - 1] },
    {
      path: `M-.5 -.5L.5 -.5L.5 .06${drips}L-.5 .2Z`,
      color: '#ffffff',
      fade: '#e6ecfa',
      clip: block,
    },
    { path: block, color: '#a97a4e', width: 0.022 },
    digit(layers, 0, -0.2, '#7a5230'),
  ];
}

function lock(): ArtLayer[] {
  const corners = 'M-.43 -.16L-.16 -.43M.43 -.16L.16 -.43M-.43 .16L-.16 .43M.43 .16L.16 .43';
  const bars = corners + square(0.065, 0.12);
  const shackle = 'M.175 .25L.175 .16Q.175 .075 .26 .075Q.345 .075 .345 .16L.345 .25';
  const body = 'M.11 .22L.41 .22L.41 .44L.11 .44Z';
  const [dark, light] = ['#2b2c3a', '#f1f2f8'];
  return [
    { path: bars, color: dark, width: 0.09 },
    { path: bars, color: '#aeb3c8', width: 0.05 },
    { path: shackle, color: dark, width: 0.1 },
    { path: shackle, color: light, width: 0.045 },
    { path: body, color: dark, width: 0.06 },
    { path: body, color: light },
    { path: 'M.26 .3L.26 .36', color: dark, width: 0.055 },
  ];
}

function wall(): ArtLayer[] {
  const joints =
    'M-.45 -.16L.45 -.16M-.45 .16L.45 .16M-.12 -.45L-.12 -.16M.2 -.16L.2 .16M-.2 .16L-.2 .45';
  return [
    { path: square(0.03, 0.1), color: '#6c7086' },
    { path: joints, color: '#4a4d60', width: 0.04 },
    { path: square(0.04, 0.09), color: '#4a4d60', width: 0.03 },
  ];
}

function exit(): ArtLayer[] {
  return [
    { path: disc(0.12, 0, 0.38), color: '#1f8f57' },
    { path: 'M-.06 .36L0 .42L.06 .36', color: '#ffffff', width: 0.04 },
  ];
}

/**
 * The layers that draw a cell of a game, from the bottom up, for a canvas of your own. Pass a part of
 * a cell, such as `{ candy }`, to draw that alone. The floor is left to you.
 *
 * @param options - The palette that colours the candies.
 * @throws `bad-cell` for a cell that no game could hold.
 * @example
 * for (const { path, color } of cellArt({ candy: { kind: 'wrapped', color: 2 } })) draw(path, color);
 */
export function cellArt(cell: GameCell, options?: Pick<ColorOptions, 'palette'>): ArtLayer[] {
  const field = new Field(cell, { name: 'cell', code: 'bad-cell' });
  const [jellies, frostings] = ['jelly', 'frosting'].map((key) => field.get(key).or(0).whole(0));
  const held = cell.candy && field.get('candy');
  const tint = tintOf(options?.palette ?? 'candy');
  return [
    cell.terrain === 'wall' ? wall() : [],
    jellies ? jelly(jellies) : [],
    held ? candy(tint, held.get('kind').text(), held.get('color').whole(0)) : [],
    frostings ? frosting(frostings) : [],
    cell.locked ? lock() : [],
    cell.exit ? exit() : [],
  ].flat();
}
