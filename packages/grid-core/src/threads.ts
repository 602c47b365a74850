/** What lets a kernel run on several threads. `Threads` of `@gridfall/node` is one. */
export interface KernelThreads {
  /** How many there are, the caller's own included. */
  readonly count: number;
  /** For the Gridfall packages alone. It gives nothing while that kernel is in use. */
  lend(code: string): unknown;
}
