/** The built-in tiles that version 2 adds. */
import { INK, timerColor, WHITE } from './badges';
import { sweet } from './candies';
import { lettering } from './lettering';
import { candyPath, disc, square, transform } from './paths';
import type { ArtLayer, Tint } from './types';

/** Its hub has the shape of its colour. */
export function propeller(tint: Tint, color: number): ArtLayer[] {
  const blade = 'M0 0Q-.24 -.2 -.12 -.4Q0 -.5 .14 -.4Q.24 -.24 0 0Z';
  const path = [1, 3, 5, 7]
    .map((eighths) => transform(blade, { angle: (eighths * Math.PI) / 4 }))
    .join('');
  const hub = transform(candyPath(color || 1), { size: 0.36 });
  return [
    { path, color: tint(color, 0.12), fade: tint(color, -0.12) },
    { path, color: tint(color, -0.35), width: 0.025 },
    { path: hub, color: WHITE },
    { path: hub, color: tint(color, -0.45), width: 0.03 },
  ];
}

export function countdown(tint: Tint, color: number, timer?: number): ArtLayer[] {
  const text = timer === undefined ? '' : String(timer);
  return [
    { path: 'M.1 -.1Q.2 -.36 .34 -.34', color: '#a97a4e', width: 0.05 },
    { path: disc(0.075, 0.36, -0.35), color: '#ffa01e' },
    { path: disc(0.035, 0.36, -0.35), color: WHITE },
    ...sweet(tint, color, 0.92),
    { path: disc(0.21), color: timer === undefined ? INK : timerColor(timer) },
    { path: disc(0.21), color: WHITE, width: 0.025 },
    lettering(text, WHITE, text.length > 1 ? 0.16 : 0.22),
  ];
}

export function liquorice(): ArtLayer[] {
  const coil = Array.from({ length: 56 }, (_, at) => {
    const [angle, radius] = [0.32 * at, 0.02 + 0.0052 * at];
    return transform(at ? 'L1 0' : 'M1 0', { angle, size: radius });
  });
  return [
    { path: disc(0.38), color: INK },
    { path: disc(0.38), color: '#aeb3c8', width: 0.025 },
    { path: coil.join(''), color: '#6c7086', width: 0.035 },
  ];
}

export function chocolate(): ArtLayer[] {
  const path = [-0.2, 0.2]
    .flatMap((x) => [-0.2, 0.2].map((y) => transform(square(0.345, 0.04), { x, y })))
    .join('');
  return [
    { path: square(0.05, 0.08), color: '#4a2815' },
    { path, color: '#8f5a33', fade: '#6b3d20' },
    { path, color: '#a97a4e', width: 0.018 },
  ];
}

/** Painted in its colour, whose shape it bears. */
export function crate(tint: Tint, color: number): ArtLayer[] {
  const frame = square(0.1, 0.03);
  const sign = transform(candyPath(color || 1), { size: 0.5 });
  return [
    { path: frame, color: tint(color, -0.16) },
    { path: 'M-.4 -.13L.4 -.13M-.4 .13L.4 .13', color: tint(color, -0.45), width: 0.025 },
    { path: frame, color: '#7a5230', width: 0.12 },
    { path: frame, color: '#e9c795', width: 0.07 },
    ...(color
      ? [
          { path: sign, color: WHITE, width: 0.07 },
          { path: sign, color: tint(color, 0) },
        ]
      : []),
  ];
}
