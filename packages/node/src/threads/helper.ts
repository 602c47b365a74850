/** A thread that helps a kernel, in the memory that it is sent. */
import { parentPort, workerData } from 'node:worker_threads';
import { takeTurn, type Turns } from './turns';

export interface HelperSetup {
  readonly number: number;
  /** One word, which is set if the kernel fails. A caller that never lets events in can still see that. */
  readonly failed: Int32Array;
}

export interface Call {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
}

const { number, failed } = workerData as HelperSetup;

parentPort?.on('message', ({ module, memory }: Call) => {
  try {
    const kernel = new WebAssembly.Instance(module, { env: { memory } })
      .exports as unknown as Turns;
    while (kernel.isBusy()) takeTurn(kernel, number);
  } catch {
    Atomics.store(failed, 0, 1);
  }
});
