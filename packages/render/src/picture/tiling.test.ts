import { expect, test } from 'vitest';
import { png, svg, tilingOf } from '../index';
import { outlineIn } from './shapes';

test.each([
  ['square', 4],
  ['triangular', 6],
  ['honeycomb', 3],
])(
  'the cells of %s are regular, and each holds the points inside its corners',
  (lattice, sides) => {
    const tiling = tilingOf(lattice);
    for (const cell of [
      [0, 0],
      [0, 1],
      [3, -4],
      [-5, 2],
    ]) {
      const [x, y] = tiling.centerOf(cell);
      const corners = tiling.cornersOf(cell);
      expect(corners.length).toBe(sides);
      const radii = corners.map(([right, down]) => Math.hypot(right - x, down - y).toFixed(9));
      expect(new Set(radii).size).toBe(1);
      for (const [right, down] of corners) {
        expect(tiling.cellAt(x + 0.99 * (right - x), y + 0.99 * (down - y)).join()).toBe(
          cell.join(),
        );
        expect(tiling.cellAt(x + 1.01 * (right - x), y + 1.01 * (down - y)).join()).not.toBe(
          cell.join(),
        );
      }
    }
  },
);

test('holes differ from sinks and by their depth, and need a signed frame', () => {
  const drawn = [-1, -2, 0].map((cell) => String(png({ grid: [[cell]], signed: true })));
  expect(new Set([...drawn, String(png([[-1]]))]).size).toBe(4);
  expect(() => png([[-2]])).toThrow('Row 0, column 0');
});

test('a box is drawn as its middle layer, or as the one asked for', () => {
  const grid = { shape: [3, 1], layers: 3, data: Uint8Array.of(1, 2, 3) };
  expect(svg(grid)).toBe(svg([[2]], { lattice: 'cubic' }));
  expect(svg({ grid, slice: 2, lattice: 'cubic' })).toBe(svg([[3]], { lattice: 'cubic' }));
});

test.each(['triangular', 'honeycomb'] as const)('an ant stays inside its %s cell', (lattice) => {
  const tiling = tilingOf(lattice);
  for (let angle = 0; angle < 360; angle += 30) {
    const cells = outlineIn(tiling, { position: [2, 3], angle }).map(([x, y]) =>
      tiling.cellAt(x, y).join(),
    );
    expect(new Set(cells)).toEqual(new Set(['2,3']));
  }
});
