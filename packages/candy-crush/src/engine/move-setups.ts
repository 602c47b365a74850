/** Every way in which a shuffle could set up a legal move, as a few candies put on given cells. */
import { MAX_COLORS } from '../level/types';
import type { Board } from './board';
import { BOMB, COLOR_BITS, LOCK } from './pieces';
import { isPairing } from './scan';

/** Candies, named by the cells that they come from, and the cells that they go to. */
export type MoveSetup = readonly (readonly [at: number, source: number])[];

/** One candy of each sort, and a second where there is one, paired if their swap would fire. */
function firingPairs(pieces: Uint8Array, cells: readonly number[]): [number, number][] {
  const sorts = new Map<number, number[]>();
  for (const at of cells) sorts.set(pieces[at], [at, ...(sorts.get(pieces[at]) ?? []).slice(0, 1)]);
  const pairs: [number, number][] = [];
  for (const [first, [source]] of sorts) {
    for (const [second, others] of sorts) {
      const other = others.find((at) => at !== source);
      if (other !== undefined && isPairing(first, second)) pairs.push([source, other]);
    }
  }
  return pairs;
}

/** For a cell to be swapped into: the two cells that complete its run, and the one it swaps with. */
function* runSites(gap: number, stride: number): Generator<number[]> {
  for (const step of [1, stride]) {
    for (const pair of [
      [gap - 2 * step, gap - step],
      [gap - step, gap + step],
      [gap + step, gap + 2 * step],
    ]) {
      for (const mover of [gap - stride, gap - 1, gap + 1, gap + stride]) {
        if (!pair.includes(mover)) yield [...pair, mover];
      }
    }
  }
}

/** `cells` hold the candies that may move. The board may change between set-ups. */
export function* moveSetups(board: Board, cells: readonly number[]): Generator<MoveSetup> {
  const { covers, terrain } = board;
  const pieces = board.pieces.slice();
  const free = new Set(cells);
  const pairs = firingPairs(pieces, cells);
  const piles = Array.from({ length: MAX_COLORS + 1 }, (): number[] => []);
  for (const at of cells) if (pieces[at] !== BOMB) piles[pieces[at] & COLOR_BITS].push(at);
  const colors = [...piles.keys()]
    .filter((color) => piles[color].length > 0)
    .sort((first, second) => piles[second].length - piles[first].length);

  for (const gap of terrain.cells) {
    if (pieces[gap] === 0 || covers[gap] !== 0) continue;
    for (const next of [gap + 1, gap + terrain.stride]) {
      if (!free.has(gap) || !free.has(next)) continue;
      for (const pair of pairs) yield [gap, next].map((at, which) => [at, pair[which]]);
    }
    for (const site of runSites(gap, terrain.stride)) {
      if (!free.has(site[2]) || !site.every((at) => free.has(at) || covers[at] === LOCK)) continue;
      const open = site.filter((at) => free.has(at));
      for (const color of colors) {
        const fits = site.every((at) => free.has(at) || (pieces[at] & COLOR_BITS) === color);
        if (!fits || piles[color].length < open.length) continue;
        yield open.map((at, which) => [at, piles[color][which]]);
      }
    }
  }
}
