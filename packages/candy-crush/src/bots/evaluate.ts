/** How good a position is, in rough units of one cleared candy. Only differences matter. */
import type { Board } from '../engine/board';
import { BOMB, INGREDIENT, WRAPPED, isSpecial } from '../engine/pieces';

const COLLECTED = 4;
const JELLY = 10;
const COVER = 5;
/** For each candy less between an ingredient and its exit. */
const DESCENT = 12;
/** Points that no goal asks for still break ties, and favour making specials. */
const SPARE_POINTS = 0.3;
const WIN = 10_000;

/** How far the ingredients have yet to go. One that has left counts for more than a whole column. */
function ingredientValue(board: Board): number {
  const { pieces, covers, terrain } = board;
  const { stride, exits, colOf, cols, rows } = terrain;
  let value = board.ingredientsOut * (rows + 2 * cols);
  for (let at = pieces.indexOf(INGREDIENT); at >= 0; at = pieces.indexOf(INGREDIENT, at + 1)) {
    let aside = cols;
    for (const exit of exits) {
      if (exit >= at - colOf[at]) aside = Math.min(aside, Math.abs(colOf[exit] - colOf[at]));
    }
    value -= 2 * aside;
    for (let below = at + stride; below < pieces.length; below += stride) {
      if (pieces[below] !== 0 || covers[below] !== 0) value--;
    }
  }
  return value * DESCENT;
}

export function evaluate(board: Board): number {
  const { goals, scoring } = board.terrain.level;
  const perPoint = 1 / (scoring.candy || 1);
  let value = board.score * perPoint * SPARE_POINTS + board.coversCleared * COVER;
  let won = true;
  for (let at = 0; at < goals.length; at++) {
    const goal = goals[at];
    const target = board.target(goal);
    const progress = Math.min(target, board.progress(goal));
    if (progress < target) won = false;
    if (goal.type === 'score') value += progress * perPoint;
    else if (goal.type === 'ingredients') value += ingredientValue(board);
    else value += progress * (goal.type === 'jelly' ? JELLY : COLLECTED);
  }
  return won ? value + WIN : value;
}

/** What the specials that wait on the board are likely to bring. */
export function specialsValue({ pieces }: Board): number {
  let value = 0;
  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at];
    if (isSpecial(piece)) value += piece === BOMB ? 24 : piece >= WRAPPED ? 16 : 10;
  }
  return value;
}
