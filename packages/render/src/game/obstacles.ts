/** The classic parts of a board. */
import { lettering } from './lettering';
import { square } from './paths';
import type { ArtLayer } from './types';

function digit(count: number, x: number, y: number, color: string): ArtLayer {
  return lettering(String(Math.min(count, 9)), color, 0.17, x, y);
}

/** A second layer is deeper and has a second rim. More than that are numbered. */
export function jelly(layers: number): ArtLayer[] {
  return [
    { path: square(0.035, 0.16), color: layers > 1 ? '#ec4f9dc8' : '#ff8fc77a' },
    { path: square(0.045, 0.15), color: layers > 1 ? '#b81d6d' : '#f56fb2', width: 0.035 },
    ...(layers > 1 ? [{ path: square(0.11, 0.1), color: '#ffffff90', width: 0.025 }] : []),
    ...(layers > 2 ? [digit(layers, -0.35, -0.33, '#ffffff')] : []),
  ];
}

export function frosting(layers: number): ArtLayer[] {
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

export function lock(): ArtLayer[] {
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

export function wall(): ArtLayer[] {
  const joints =
    'M-.45 -.16L.45 -.16M-.45 .16L.45 .16M-.12 -.45L-.12 -.16M.2 -.16L.2 .16M-.2 .16L-.2 .45';
  return [
    { path: square(0.03, 0.1), color: '#6c7086' },
    { path: joints, color: '#4a4d60', width: 0.04 },
    { path: square(0.04, 0.09), color: '#4a4d60', width: 0.03 },
  ];
}
