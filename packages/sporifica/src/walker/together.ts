import type { Work } from '@gridfall/grid-core/internal';
import { MAX_LANES } from '../../kernels/layout';
import { Heap } from '../plane/heap';
import type { Company } from './block-walker';

/** The most mebibytes that the planes of one heap may be allowed. Their copies need room too. */
const SHARED_MEMORY = 1024;

/**
 * Does the tasks from `from` to before `to`, a few at a time, with their ants in one loop. One ant spends
 * most of its time waiting for a load, which the others can use. Results are handed on in order.
 */
export function* together<Result>(
  from: number,
  to: number,
  maxMemory: number,
  task: (number: number, company: Company | undefined) => Work<Result>,
  onResult: (result: Result, number: number) => void,
): Work<void> {
  const lanes = to - from >= MAX_LANES && MAX_LANES * maxMemory <= SHARED_MEMORY ? MAX_LANES : 1;
  const heap = lanes > 1 ? Heap.open() : undefined;
  const company = heap && { heap, walkers: new Set<never>() };
  const [running, finished] = [new Map<number, Work<Result>>(), new Map<number, Result>()];
  heap?.retain();
  try {
    let next = from;
    const advance = (number: number, work: Work<Result>): void => {
      const step = work.next();
      if (step.done) finished.set(number, step.value);
      if (step.done) running.delete(number);
      else running.set(number, work);
    };
    // A lane is filled again at once, or the others would walk their slices alone.
    const refill = (): void => {
      for (; running.size < (heap ? lanes : 1) && next < to; next++)
        advance(next, task(next, company));
    };
    for (let handed = from; handed < to;) {
      refill();
      for (const [number, work] of [...running]) {
        advance(number, work);
        refill();
      }
      for (; finished.has(handed); finished.delete(handed++))
        onResult(finished.get(handed) as Result, handed);
      yield;
    }
  } finally {
    for (const work of running.values()) work.return(undefined as Result);
    heap?.release();
  }
}
