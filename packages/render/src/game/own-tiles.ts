/** The look of a tile that has no art. Its form shows its place, and its hue and initials its name. */
import { WHITE } from './badges';
import { classicPiece } from './candies';
import { lettering } from './lettering';
import { hueOf, initialsOf } from './names';
import { disc, polygon, square } from './paths';
import type { ArtLayer, Tint } from './types';

function initials(name: string, size: number): ArtLayer {
  const text = initialsOf(name);
  return lettering(text, WHITE, text.length > 1 ? 0.72 * size : size);
}

/** A seal on the classic piece that it is like; or, if there is none, a token. */
export function ownPiece(tint: Tint, name: string, kind: string, color: number): ArtLayer[] {
  const [dark, middle, light] = hueOf(name);
  if (color || kind !== 'plain') {
    return [
      ...classicPiece(tint, kind, color),
      { path: disc(0.185), color: dark },
      { path: disc(0.185), color: light, width: 0.03 },
      initials(name, 0.19),
    ];
  }
  const path = polygon(16, [0.42, 0.34], 0.35);
  return [
    { path, color: middle },
    { path, color: light, width: 0.03 },
    { path: disc(0.27), color: dark },
    initials(name, 0.28),
  ];
}

/** A slab with rivets. */
export function ownBlock(name: string): ArtLayer[] {
  const [dark, middle, light] = hueOf(name);
  const rivets = [-0.31, 0.31].flatMap((x) => [-0.31, 0.31].map((y) => disc(0.035, x, y)));
  return [
    { path: square(0.07, 0.08), color: middle },
    { path: square(0.07, 0.08), color: dark, width: 0.04 },
    { path: rivets.join(''), color: light },
    initials(name, 0.36),
  ];
}

/** A mat, which shows around the piece. */
export function ownUnder(name: string): ArtLayer[] {
  const [, middle, light] = hueOf(name);
  const path = square(0.04, 0.1);
  return [
    { path, color: light },
    { path, color: middle, width: 0.04 },
  ];
}

/** A net, through which the piece shows. */
export function ownOver(name: string): ArtLayer[] {
  const [dark, , light] = hueOf(name);
  const path = `${square(0.07, 0.1)}M0 -.43L.43 0L0 .43L-.43 0Z`;
  return [
    { path, color: dark, width: 0.08 },
    { path, color: light, width: 0.04 },
  ];
}
