/** Where new candies get their colours. */
import type { Board } from './board';
import { COLOR_BITS, INGREDIENT, KIND_BITS } from './pieces';

/** The next piece to come into a column: an ingredient that is due, the script, or chance. */
export function nextPiece(board: Board, col: number): number {
  const { bag, scripts } = board.terrain;
  if (board.ingredientsDue > 0) {
    board.ingredientsDue--;
    return INGREDIENT;
  }
  const script = scripts[col];
  if (board.scripted[col] < script.length && board.followsScript) {
    return script[board.scripted[col]++];
  }
  return bag[board.random.below(bag.length)];
}

/** As a bit for each colour: those that would make a run with a cell's neighbours on one axis. */
function completing(pieces: Uint8Array, at: number, step: number): number {
  const before = pieces[at - step] & COLOR_BITS;
  const after = pieces[at + step] & COLOR_BITS;
  let colors = 0;
  if (before && (before === after || before === (pieces[at - 2 * step] & COLOR_BITS))) {
    colors |= 1 << before;
  }
  if (after && after === (pieces[at + 2 * step] & COLOR_BITS)) colors |= 1 << after;
  return colors;
}

/** As a bit for each colour: those that would put a cell in a run. */
export function runColors({ pieces, terrain }: Board, at: number): number {
  return completing(pieces, at, 1) | completing(pieces, at, terrain.stride);
}

/**
 * Gives the candy at a cell a colour from `bag` that makes no run. If every colour would, it gives
 * any, and returns false.
 */
export function colorCalmly(board: Board, at: number, bag: Uint8Array): boolean {
  const { pieces, random } = board;
  const barred = runColors(board, at);
  let color = bag[random.below(bag.length)];
  for (let draws = 1; draws < 4 && barred & (1 << color); draws++) {
    color = bag[random.below(bag.length)];
  }
  if (barred & (1 << color)) {
    const allowed = bag.filter((other) => !(barred & (1 << other)));
    if (allowed.length > 0) color = allowed[random.below(allowed.length)];
  }
  pieces[at] = (pieces[at] & KIND_BITS) | color;
  return !(barred & (1 << color));
}

/** Recolours the candies from `firstId` on so that they make no run, which ends a long cascade. */
export function calmNewCandies(board: Board, firstId: number): void {
  const { pieces, ids, terrain } = board;
  const fresh = terrain.cells.filter((at) => ids[at] >= firstId && pieces[at] & COLOR_BITS);
  for (const at of fresh) pieces[at] = 0;
  for (const at of fresh.reverse()) colorCalmly(board, at, terrain.bag);
}
