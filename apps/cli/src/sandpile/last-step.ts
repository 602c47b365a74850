import type { Job } from '@gridfall/grid-core';
import { printNote } from '../terminal/messages';
import { runWithBar } from '../terminal/run-job';

/** The state at step `most`, or the stable one before it. `states` must be allowed one step more, which tells which it is. */
export async function lastStep<State extends { step: number }>(
  states: Iterable<State>,
  most: number,
): Promise<State & { stable: boolean }> {
  function* follow(): Job<State & { stable: boolean }> {
    let last: State | undefined;
    for (const state of states) {
      if (last?.step === most) return { ...last, stable: false };
      last = state;
      yield { done: state.step, total: most, unit: 'steps' };
    }
    return { ...(last as State), stable: true };
  }
  const state = await runWithBar('Toppling', follow());
  if (!state.stable) printNote(`The pile is not stable after ${most} steps.`);
  return state;
}
