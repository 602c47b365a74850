/** Ending early, by Ctrl-C or an error. */
import { clearProgress } from './progress';

const INTERRUPTED = 130;

/** Set while some work has a checkpoint to save before the program ends. */
let interruption: AbortController | undefined;

export function stop(status: number): never {
  clearProgress();
  process.exit(status);
}

/** Runs work that Ctrl-C stops through its signal, rather than by ending the program under it. */
export async function interruptibly<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { signal } = (interruption = new AbortController());
  try {
    const result = await work(signal);
    if (!signal.aborted) return result;
  } catch (error) {
    if (error !== signal.reason) throw error;
  } finally {
    interruption = undefined;
  }
  return stop(INTERRUPTED);
}

export function listenForInterrupts(): void {
  const interrupt = (): void =>
    interruption?.signal.aborted === false ? interruption.abort() : stop(INTERRUPTED);
  process.on('SIGINT', interrupt);
  // Schedulers send this one at a job's time limit.
  process.on('SIGTERM', interrupt);
}
