/**
 * A wrapped axis has no ends, so its mirror may stand anywhere: a torus with one sink has all eight
 * symmetries about that sink. The grid is rolled round until the mirror stands where a layout has it.
 */
import type { BoxShape } from '@gridfall/grid-core';
import { inRows, sidesOf, type Work } from '@gridfall/grid-core/internal';
import { wrappedAxes, type Domain } from '../domain/domain';
import { rollsFreely } from '../domain/lattices';
import type { Sand } from './symmetry';

/** For each axis, a hash of each slice across it, in which the order of the cells does not count. */
function* hashSlices(cells: Sand, domain: Domain): Work<Int32Array[]> {
  const sides = sidesOf(domain);
  const [layers, rows, cols] = sides;
  const hashes = sides.map((size) => new Int32Array(size));
  const { live } = domain;
  yield* inRows(layers * rows, cols, (line, col, end) => {
    let sum = 0;
    for (let index = line * cols + col; col < end; col++, index++) {
      const value = live?.[index] === 0 ? -1 : cells[index];
      const hash = Math.imul(value + 0x9e3779b9, value ^ 0x85ebca6b);
      hashes[2][col] += hash;
      sum = (sum + hash) | 0;
    }
    hashes[1][line % rows] += sum;
    hashes[0][Math.floor(line / rows)] += sum;
  });
  return hashes;
}

/** How far to roll a ring so that it reads the same from either end. 0 if no mirror is soon found. */
function rollOf(ring: Int32Array): number {
  const size = ring.length;
  // Slice i faces slice `sum` − i. The search starts at a change, where a wrong sum fails at once.
  const change = ring.findIndex((hash) => hash !== ring[0]);
  for (let sum = size - 1, looks = 0; change > 0 && sum < 2 * size - 1 && looks < 8 * size; sum++) {
    let matched = 0;
    for (; matched < size; matched++, looks++) {
      const at = (change - 1 + matched) % size;
      if (ring[at] !== ring[(sum - at) % size]) break;
    }
    if (matched < size) continue;
    if (sum === size - 1) return 0;
    if (size % 2 === 1) return (((sum % 2) * size + sum - size + 1) / 2) % size;
    // An even ring has two mirrors, half a turn apart. Choosing by hash lets two axes choose alike.
    const roll = (sum - size + 1) >> 1;
    const opposite = (roll + size / 2) % size;
    return ring[roll] <= ring[opposite] ? roll : opposite;
  }
  return 0;
}

/** Along each axis, the place that should become the first. Nothing, if the grid is best left as it is. */
export function* findRoll(cells: Sand, domain: Domain): Work<number[] | undefined> {
  const wraps = wrappedAxes(domain);
  if (!wraps.includes(true) || !rollsFreely(domain.lattice)) return undefined;
  const rolls = (yield* hashSlices(cells, domain)).map((ring, axis) =>
    wraps[axis] ? rollOf(ring) : 0,
  );
  return rolls.some(Boolean) ? rolls : undefined;
}

/** A copy that starts at this layer, row and column, and goes on round the edges. */
export function* rolled<T extends Sand>(
  cells: T,
  [layers, rows, cols]: BoxShape,
  [layer, row, col]: number[],
): Work<T> {
  const copy = cells.slice() as T;
  yield* inRows(cells.length / cols, cols, (line, from, to) => {
    const start =
      (((Math.floor(line / rows) + layer) % layers) * rows + ((line + row) % rows)) * cols;
    for (; from < to; from++) copy[line * cols + from] = cells[start + ((from + col) % cols)];
  });
  return copy;
}
