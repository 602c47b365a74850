import type { Cells } from '@gridfall/grid-core';
import { inSlices, type Work } from '@gridfall/grid-core/internal';

/** The exact sum of cells that are 0 or more. */
export function* total(cells: Cells): Work<bigint> {
  let sum = 0n;
  yield* inSlices(cells.length, (from, to) => {
    let part = 0;
    if (Array.isArray(cells)) part = Infinity;
    else for (let index = from; index < to; index++) part += cells[index];
    if (part <= Number.MAX_SAFE_INTEGER) sum += BigInt(part);
    else for (let index = from; index < to; index++) sum += BigInt(cells[index]);
  });
  return sum;
}
