/**
 * Gaussian elimination modulo a prime, in Crout's order: each entry is one dot product, which adds
 * up exactly in a double and is reduced once.
 */
import type { Work } from '@gridfall/grid-core/internal';
import { invert, reduce } from './modular';

function dot(left: Float64Array, right: Float64Array, length: number): number {
  let first = 0;
  let second = 0;
  let at = 0;
  for (; at + 3 < length; at += 4) {
    first += left[at] * right[at] + left[at + 1] * right[at + 1];
    second += left[at + 2] * right[at + 2] + left[at + 3] * right[at + 3];
  }
  for (; at < length; at++) first += left[at] * right[at];
  return first + second;
}

/** Factors [M | C] as L·U, where U has ones on its diagonal. */
export class Elimination {
  /** Set these to the residues of [M | C] before each `run`. They turn into the rows of L. */
  readonly rows: Float64Array[];
  /** The columns of U. */
  private readonly columns: Float64Array[];

  constructor(size: number, width: number) {
    this.rows = Array.from({ length: size }, () => new Float64Array(width));
    this.columns = Array.from({ length: width }, () => new Float64Array(size));
  }

  /** Finds a column of L and a row of U, and returns their factor in the determinant. */
  private factor(step: number, prime: number): number {
    const { rows, columns } = this;
    let found = -1;
    for (let row = step; row < rows.length; row++) {
      rows[row][step] = reduce(rows[row][step] - dot(rows[row], columns[step], step), prime);
      if (found < 0 && rows[row][step] !== 0) found = row;
    }
    if (found < 0) return 0;
    const pivot = rows[found];
    rows[found] = rows[step];
    rows[step] = pivot;
    const inverse = invert(pivot[step], prime);
    for (let column = step + 1; column < columns.length; column++) {
      const entry = reduce(pivot[column] - dot(pivot, columns[column], step), prime);
      columns[column][step] = reduce(entry * inverse, prime);
    }
    return found === step ? pivot[step] : -pivot[step];
  }

  private substituteBack(side: Float64Array, determinant: number, prime: number): void {
    for (let step = side.length - 1; step >= 0; step--) {
      const solved = reduce(side[step], prime);
      const column = this.columns[step];
      for (let row = 0; row < step; row++) side[row] -= solved * column[row];
      side[step] = reduce(solved * determinant, prime);
    }
  }

  /** det M and then the columns of det M · M⁻¹C, or nothing if the prime divides det M. */
  *run(prime: number): Work<Int32Array | undefined> {
    const size = this.rows.length;
    let determinant = 1;
    for (let step = 0; step < size; step++) {
      determinant = reduce(determinant * this.factor(step, prime), prime);
      if (determinant === 0) return undefined;
      if (step % 8 === 7) yield;
    }
    const sides = this.columns.slice(size);
    const residues = new Int32Array(1 + size * sides.length);
    residues[0] = determinant;
    sides.forEach((side, at) => {
      this.substituteBack(side, determinant, prime);
      residues.set(side, 1 + size * at);
    });
    return residues;
  }
}
