import type { Job, Progress } from '@gridfall/grid-core';
import { clearProgress, progressBar } from './progress';

const SLICE_MS = 25;

let lastBreath = Date.now();

/** Lets the event loop run, and so Ctrl-C act, if it has not done so lately. */
export function breathe(): Promise<void> | undefined {
  if (Date.now() - lastBreath < SLICE_MS) return undefined;
  return new Promise((resolve) =>
    setImmediate(() => {
      lastBreath = Date.now();
      resolve();
    }),
  );
}

/** Runs a job with a progress bar. `between` runs after each slice, while the job is at rest. */
export async function drive<Result>(
  label: string,
  job: Job<Result>,
  between?: (progress: Progress) => void | Promise<void>,
): Promise<Result> {
  const show = progressBar(label);
  try {
    for (;;) {
      const step = job.next();
      if (step.done) return step.value;
      show(step.value);
      await between?.(step.value);
      await breathe();
    }
  } finally {
    clearProgress();
  }
}
