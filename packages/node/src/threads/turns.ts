/** What a kernel exports for its threads. */
export interface Turns {
  /** Does a little of the work, and says whether there was any to take. */
  turn(thread: number): number;
  isBusy(): number;
}

/** A thread that finds no work looks this often more, and then sleeps. */
const LOOKS = 2000;
const NAP_MS = 0.05;

let unchanging: Int32Array | undefined;

/** The sleep is not the kernel's own: with `memory.atomic.wait32` in it, Node 20's unoptimised code gave wrong counts. */
export function takeTurn(kernel: Turns, thread: number): void {
  for (let looks = 0; looks < LOOKS; looks++) if (kernel.turn(thread) || !kernel.isBusy()) return;
  Atomics.wait((unchanging ??= new Int32Array(new SharedArrayBuffer(4))), 0, 0, NAP_MS);
}
