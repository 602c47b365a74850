/** How far a job has come. `done` never falls. */
export interface Progress {
  readonly done: number;
  /** Left out when the end cannot be foreseen. */
  readonly total?: number;
  /** What is being counted, in the plural. Left out when `done` only means a share of `total`. */
  readonly unit?: string;
}

/**
 * Long work that yields its progress every 50 ms or sooner, and returns its result.
 * Return to the event loop between slices to stay responsive; call `return()` to cancel.
 */
export type Job<Result> = Generator<Progress, Result, void>;

/** The real states of a system, one after another. Later steps never change an earlier state. */
export type Stepper<State> = Generator<State, void, void>;

/** Runs a job to its end at once. */
export function runJob<Result>(job: Job<Result>): Result {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}
