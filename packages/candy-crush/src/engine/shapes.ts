/** Whether a match holds a shape that a level draws. */
import type { Position } from '@gridfall/grid-core';
import type { Layout } from './layout';

const turned = /* @__PURE__ */ new WeakMap<readonly string[], Position[][]>();

/** A picture's cells from its first, in its eight turns and mirror images. */
function turnsOf(picture: readonly string[]): Position[][] {
  const cells = picture.flatMap((line, row) =>
    Array.from(line).flatMap((symbol, col): Position[] => (symbol === 'x' ? [[row, col]] : [])),
  );
  // The three bits of `turn` flip the rows, flip the columns, and exchange the two.
  return Array.from({ length: 8 }, (_, turn) =>
    cells.map(([row, col]): Position => {
      const down = (row - cells[0][0]) * (turn & 1 ? -1 : 1);
      const across = (col - cells[0][1]) * (turn & 2 ? -1 : 1);
      return turn & 4 ? [across, down] : [down, across];
    }),
  );
}

export function holdsShape(
  { cols, colOf, stride }: Layout,
  match: Uint16Array,
  shape: 'square' | readonly string[],
): boolean {
  if (shape === 'square') {
    return match.some((at) => [1, stride, stride + 1].every((step) => match.includes(at + step)));
  }
  const turns = turned.get(shape) ?? turnsOf(shape);
  turned.set(shape, turns);
  const cells = new Set(match);
  const fitsAt = (at: number, turn: Position[]): boolean =>
    turn.every(([down, across]) => {
      const col = colOf[at] + across;
      return col >= 0 && col < cols && cells.has(at + down * stride + across);
    });
  return match.some((at) => turns.some((turn) => fitsAt(at, turn)));
}
