import type { Position } from '@gridfall/grid-core';
import { warnOf } from '../shell/notice';

/** Hands painted cells to `apply` in order, gathering those that come while it is at work. */
export function gatherStrokes<Brush>(
  apply: (cells: Position[], brush: Brush) => Promise<unknown>,
): (cells: readonly Position[], brush: Brush) => void {
  const waiting: { cells: Position[]; brush: Brush }[] = [];
  let working = false;
  async function work(): Promise<void> {
    working = true;
    for (let next = waiting.shift(); next; next = waiting.shift())
      await apply(next.cells, next.brush).catch(warnOf);
    working = false;
  }
  return (cells, brush) => {
    const last = waiting.at(-1);
    if (last?.brush === brush) last.cells.push(...cells);
    else waiting.push({ cells: [...cells], brush });
    if (!working) void work();
  };
}
