/** Piles of many kinds from a seed, in which to look for those that are slow. */
import { Random, type Grid } from '@gridfall/grid-core';
import type { Topology } from '@gridfall/sandpile';

type Cells = (row: number, col: number) => number;

export interface VariedPile {
  readonly name: string;
  readonly grid: Grid;
  readonly mask?: Grid;
  readonly topology: Topology;
}

export function drawGrid(rows: number, cols: number, cellAt: Cells): Grid<Int32Array> {
  return {
    shape: [rows, cols],
    data: new Int32Array(rows * cols).map((_, at) => cellAt(Math.floor(at / cols), at % cols)),
  };
}

const TEXTURES: Record<string, (random: Random, side: number) => Cells> = {
  level: (random) =>
    (
      (height) => () =>
        height
    )(4 + random.below(9)),
  noise: (random) =>
    (
      (top) => () =>
        random.below(top)
    )(6 + random.below(20)),
  spikes(random) {
    const [ground, rarity] = [random.below(4), 2 ** (2 + random.below(9))];
    const spike = rarity * (1 + random.below(4));
    return () => (random.below(rarity) ? ground : spike);
  },
  weave(random) {
    const { shape, data } = drawGrid(1 + random.below(24), 1 + random.below(24), () =>
      random.below(9),
    );
    return (row, col) => data[(row % shape[0]) * shape[1] + (col % shape[1])];
  },
  slope: (random, side) =>
    (
      (top) => (row, col) =>
        Math.floor((top * (row + col)) / side)
    )(2 + random.below(9)),
  disc: (random, side) =>
    ((outside) => (row, col) =>
      Math.hypot(row - side / 3, col - side / 2) < side / 4 ? 12 : outside)(random.below(4)),
};

const MASKS: Record<string, (random: Random, side: number) => Cells | undefined> = {
  'no sinks': () => undefined,
  'one sink': () => (row, col) => Number(row + col > 0),
  'scattered sinks': (random) =>
    (
      (rarity) => () =>
        Math.min(1, random.below(rarity))
    )(4 ** (2 + random.below(6))),
  'a wall': (_, side) => (row, col) => Number(col !== side >> 1 || row < side / 4),
};

export function variedPile(seed: number, side: number): VariedPile {
  const random = new Random(seed);
  const pick = <Item>(items: readonly Item[]): Item => items[random.below(items.length)];
  const topology = pick<Topology>(['rectangle', 'rectangle', 'cylinder', 'torus']);
  const [texture, sinks] = [
    pick(Object.keys(TEXTURES)),
    pick(Object.keys(MASKS).slice(topology === 'torus' ? 1 : 0)),
  ];
  const live = MASKS[sinks](random, side);
  return {
    name: `${texture} on a ${topology} with ${sinks}`,
    grid: drawGrid(side, side, TEXTURES[texture](random, side)),
    mask: live && drawGrid(side, side, live),
    topology,
  };
}
