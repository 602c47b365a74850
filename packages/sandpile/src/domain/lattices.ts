/** What a sandpile does on each lattice. Only `degreeOf` and the mirrors bear on an answer. */
import type { BoxShape, Lattice } from '@gridfall/grid-core';
import { NEIGHBORS } from '@gridfall/grid-core/internal';

interface Traits {
  /** The mean height of a random recurrent pile. */
  readonly usualHeight: number;
  /** The highest background on which every source has been seen to settle. */
  readonly safeBackground: number;
  /** Along the layers, rows and columns: the conductances of a plain grid that is like it from afar. */
  readonly conductances: BoxShape;
  /** How far a round pile reaches along each, over the root of its cells. */
  readonly radii: BoxShape;
}

// prettier-ignore
export const TRAITS: Readonly<Record<Lattice, Traits>> = {
  square:     { usualHeight: 17 / 8, safeBackground: 2, conductances: [0, 1, 1],     radii: [0, 0.56, 0.56] },
  triangular: { usualHeight: 3.332,  safeBackground: 3, conductances: [0, 2, 2],     radii: [0, 0.61, 0.61] },
  honeycomb:  { usualHeight: 1.541,  safeBackground: 1, conductances: [0, 1 / 3, 1], radii: [0, 0.43, 0.75] },
  moore:      { usualHeight: 4.461,  safeBackground: 4, conductances: [0, 3, 3],     radii: [0, 0.56, 0.56] },
  cubic:      { usualHeight: 3.134,  safeBackground: 4, conductances: [1, 1, 1],     radii: [0.62, 0.62, 0.62] },
  line:       { usualHeight: 1,      safeBackground: 0, conductances: [0, 0, 1],     radii: [0, 0, 0.5] },
};

/** A cell topples when it holds as many grains as it has neighbours. */
export function degreeOf(lattice: Lattice): number {
  return NEIGHBORS[lattice][0].length;
}

/** Of the layers, rows and columns as 0, 1 and 2, those along which the lattice runs. */
export function axesOf(lattice: Lattice): number[] {
  return [0, 1, 2].filter((axis) => TRAITS[lattice].radii[axis] > 0);
}

/** Whether reversing an axis of this size leaves every cell its neighbours. */
export function hasMirror(lattice: Lattice, axis: number, size: number): boolean {
  // Upside down, a honeycomb's cells must change their kind; from right to left, they must not.
  return lattice === 'honeycomb' ? size % 2 === axis - 1 : lattice !== 'triangular';
}

/** Whether a wrapped axis has a mirror at every cell, and between every two. */
export function rollsFreely(lattice: Lattice): boolean {
  return lattice !== 'honeycomb' && lattice !== 'triangular';
}
