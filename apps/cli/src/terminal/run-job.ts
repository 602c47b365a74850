import { isGridfallError, type Job, type Progress } from '@gridfall/grid-core';
import { runJobAsync } from '@gridfall/node';
import { toFailure } from './failure';
import { clearProgress, progressBar } from './progress';

/** Gives `work` a progress bar to feed, and clears it afterwards. */
export async function withBar<Result>(
  label: string,
  work: (onProgress: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(progressBar(label));
  } finally {
    clearProgress();
  }
}

/** Runs a job with a progress bar. A library's error is told as one in `file`, if that is given. */
export async function runWithBar<Result>(
  label: string,
  job: Job<Result>,
  file?: string,
  signal?: AbortSignal,
): Promise<Result> {
  try {
    return await withBar(label, (onProgress) => runJobAsync(job, { onProgress, signal }));
  } catch (error) {
    throw isGridfallError(error) ? toFailure(error, file) : error;
  }
}
