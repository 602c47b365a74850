/** What the tests share: small pictures of piles, random piles, and a twin for every domain. */
import { createHash } from 'node:crypto';
import { Random } from '@gridfall/grid-core';
import fc from 'fast-check';

/** `'12/34'` is [[1, 2], [3, 4]]. */
export const pile = (picture) => picture.split('/').map((row) => [...row].map(Number));

export const picture = ({ shape: [rows, cols], data }) =>
  Array.from({ length: rows }, (_, row) => data.slice(row * cols, (row + 1) * cols).join('')).join(
    '/',
  );

export const make = (rows, cols, cellAt) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => cellAt(row, col)),
  );

export const sha256 = ({ data }) => createHash('sha256').update(data).digest('hex');

/** Topples in bigints on any domain. Gives `undefined` once every cell of a sinkless torus has. */
export function twin(start, { mask, topology = 'rectangle' } = {}) {
  const [rows, cols] = [start.length, start[0].length];
  const live = (row, col) => start[row]?.[col] !== undefined && (!mask || mask[row][col] > 0);
  const cells = make(rows, cols, (row, col) => (live(row, col) ? BigInt(start[row][col]) : 0n));
  const odometer = make(rows, cols, () => 0n);
  const closed = topology === 'torus' && (!mask || mask.flat().every(Boolean));
  for (let unstable = true; unstable;) {
    unstable = false;
    for (let row = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++) {
        if (cells[row][col] < 4n) continue;
        const topplings = cells[row][col] / 4n;
        unstable = true;
        cells[row][col] %= 4n;
        odometer[row][col] += topplings;
        for (let [y, x] of [
          [row - 1, col],
          [row + 1, col],
          [row, col - 1],
          [row, col + 1],
        ]) {
          if (topology === 'torus') y = (y + rows) % rows;
          if (topology !== 'rectangle') x = (x + cols) % cols;
          if (live(y, x)) cells[y][x] += topplings;
        }
      }
    }
    if (closed && odometer.flat().every(Boolean)) return undefined;
  }
  return { heights: cells.flat().map(Number), odometer: odometer.flat() };
}

const TEXTURES = {
  level: (random) => {
    const height = random.below(10);
    return () => height;
  },
  noise: (random) => {
    const top = 4 + random.below(8);
    return () => random.below(top);
  },
  sparse: (random) => () => (random.below(40) ? 0 : random.below(300)),
  critical: (random) => () => (random.below(60) ? 2 + random.below(2) : 4),
  stripes: (random) => (row) => (row % 3 ? random.below(2) : 9),
  weave: (random) => {
    const tile = make(1 + random.below(4), 1 + random.below(4), () => random.below(10));
    return (row, col) => tile[row % tile.length][col % tile[0].length];
  },
  slope: () => (row, col) => (row + 2 * col) >> 3,
};

/** Piles and domains of every kind, with each mix of mirrors, exact or off by one grain. */
export function problems(largestSide) {
  const side = fc.integer({ min: 1, max: largestSide });
  return fc
    .record({
      rows: side,
      cols: side,
      seed: fc.nat(),
      texture: fc.constantFrom(...Object.keys(TEXTURES)),
      topology: fc.constantFrom('rectangle', 'rectangle', 'cylinder', 'torus'),
      holes: fc.constantFrom(0, 0, 3, 30, 300),
      mirrors: fc.tuple(fc.boolean(), fc.boolean(), fc.boolean()),
      flawed: fc.constantFrom(false, false, true),
    })
    .map(({ rows, cols, seed, texture, topology, holes, mirrors, flawed }) => {
      const random = new Random(seed);
      if (mirrors[2]) cols = rows;
      const mirrored = (cells) =>
        make(rows, cols, (row, col) => {
          if (mirrors[0]) row = Math.min(row, rows - 1 - row);
          if (mirrors[1]) col = Math.min(col, cols - 1 - col);
          return mirrors[2] && col > row ? cells[col][row] : cells[row][col];
        });
      const start = mirrored(make(rows, cols, TEXTURES[texture](random)));
      const mask = holes ? mirrored(make(rows, cols, () => random.below(holes))) : undefined;
      if (flawed) start[random.below(rows)][random.below(cols)]++;
      return { start, options: { mask, topology } };
    });
}
