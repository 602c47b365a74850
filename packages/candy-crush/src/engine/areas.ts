/** The cells that a blast covers. */
import type { Board } from './board';
import { SHIELDED, states } from './hit-queue';
import { COLOR_BITS, SOLID } from './pieces';
import { MAX_SIZE } from './scan';

/** The last area's cells. Those of a cross's middle are listed twice. */
export const covered = /* @__PURE__ */ new Uint16Array(4 * MAX_SIZE);
let count = 0;

const ALL = 64;

/** Each named area as rectangles around its centre: rows, then columns, on either side. */
const RECTANGLES: Record<string, readonly number[]> = {
  cell: [0, 0],
  row: [0, ALL],
  column: [ALL, 0],
  square: [1, 1],
  'large-square': [2, 2],
  cross: [0, ALL, ALL, 0],
  'large-cross': [1, ALL, ALL, 1],
  board: [ALL, ALL],
};

function isShield(board: Board, at: number): boolean {
  const word = board.covers[at] || board.pieces[at] || board.unders[at];
  if (states[at] & SHIELDED) return true;
  return word !== 0 && word !== SOLID && board.tileOf(word).declared.shields;
}

/** Whether a shield lies between a cell and the start of its line, `distance` steps back. */
function isShielded(board: Board, at: number, step: number, distance: number): boolean {
  const back = distance > 0 ? -step : step;
  for (let left = Math.abs(distance) - 1; left > 0; left--) {
    if (isShield(board, (at += back))) return true;
  }
  return false;
}

function addRectangle(board: Board, centre: number, height: number, width: number): void {
  const { rows, cols, stride, rowOf, colOf, hasShields } = board.terrain;
  const travels = hasShields && height !== width;
  const left = Math.min(width, colOf[centre]);
  const right = Math.min(width, cols - 1 - colOf[centre]);
  const last = centre + Math.min(height, rows - 1 - rowOf[centre]) * stride;
  for (let mid = centre - Math.min(height, rowOf[centre]) * stride; mid <= last; mid += stride) {
    for (let at = mid - left; at <= mid + right; at++) {
      if (board.covers[at] === SOLID) continue;
      const step = width === ALL ? 1 : stride;
      if (travels && isShielded(board, at, step, (width === ALL ? at - mid : mid - centre) / step))
        continue;
      covered[count++] = at;
    }
  }
}

function addPicture(board: Board, centre: number, picture: readonly string[]): void {
  const { rows, cols, stride, rowOf, colOf } = board.terrain;
  picture.forEach((line, y) => {
    for (let x = 0; x < line.length; x++) {
      const down = y - (picture.length >> 1);
      const across = x - (line.length >> 1);
      let reach = line[x] === '.' ? 0 : line[x] === '*' && (down || across) ? ALL : 1;
      for (let row = rowOf[centre], col = colOf[centre], at = centre; reach-- > 0;) {
        row += down;
        col += across;
        at += down * stride + across;
        if (row < 0 || col < 0 || row >= rows || col >= cols) break;
        if (board.covers[at] !== SOLID) covered[count++] = at;
        if (isShield(board, at)) break;
      }
    }
  });
}

/** Fills `covered`, and returns how many cells it lists. `color` matters to that area alone. */
export function cover(
  board: Board,
  centre: number,
  area: string | readonly string[],
  color: number,
): number {
  const { pieces } = board;
  count = 0;
  if (typeof area !== 'string') addPicture(board, centre, area);
  else if (area !== 'color') {
    const sides = RECTANGLES[area];
    for (let at = 0; at < sides.length; at += 2)
      addRectangle(board, centre, sides[at], sides[at + 1]);
  } else if (color !== 0) {
    for (let at = 0; at < pieces.length; at++) {
      if ((pieces[at] & COLOR_BITS) === color) covered[count++] = at;
    }
  }
  return count;
}
