/**
 * A cell is in a run when it ends, centres or starts three equal cells. That takes four
 * neighbours an axis and no branch, so a whole vector of cells is asked at once.
 * Boards have two empty cells of margin on every side.
 */

/** The lanes at `at` that lie in a run along the axis whose cells are `step` bytes apart. */
export function runLanes<Cell>(at: usize, step: usize): v128 {
  const cells = v128.load(at);
  const before = v128.eq<Cell>(cells, v128.load(at - step));
  const after = v128.eq<Cell>(cells, v128.load(at + step));
  const ends = v128.and(before, v128.eq<Cell>(cells, v128.load(at - 2 * step)));
  const starts = v128.and(after, v128.eq<Cell>(cells, v128.load(at + 2 * step)));
  const inRun = v128.or(v128.and(before, after), v128.or(ends, starts));
  return v128.andnot(inRun, v128.eq<Cell>(cells, i8x16.splat(0)));
}
