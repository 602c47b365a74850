import { runJob } from '@gridfall/grid-core';
import { resolveDomain } from '../src/domain/domain';
import { foldProblem } from '../src/solver/symmetry';

/** A pile as the solver holds it. */
export function fold(start, options?) {
  const domain = resolveDomain({ shape: [start.length, start[0].length] }, options);
  return runJob(foldProblem(Int32Array.from(start.flat()), domain, 0));
}
