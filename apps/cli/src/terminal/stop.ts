/** Ending early, by Ctrl-C or an error, without leaving a draft or losing a checkpoint. */
import { clearProgress } from './progress';
import { reportFailure } from './failure';

const INTERRUPTED = 130;
const duties = new Set<() => void>();

/**
 * Runs `duty` if the program ends early. It is synchronous, and runs between two slices of a job.
 * Returns a function that withdraws it.
 */
export function onStop(duty: () => void): () => void {
  duties.add(duty);
  return () => void duties.delete(duty);
}

export function stop(status: number): never {
  clearProgress();
  // Last in, first out. A duty that fails, such as a save on a full disk, does not stop the rest.
  for (const duty of [...duties].reverse()) {
    duties.delete(duty);
    try {
      duty();
    } catch (error) {
      status = reportFailure(error);
    }
  }
  process.exit(status);
}

export function listenForInterrupts(): void {
  process.on('SIGINT', () => stop(INTERRUPTED));
  // Schedulers send this one at a job's time limit.
  process.on('SIGTERM', () => stop(INTERRUPTED));
}
