/** A thread that helps a kernel, in the memory that it is sent. */
import { parentPort, workerData } from 'node:worker_threads';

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
    const { help } = new WebAssembly.Instance(module, { env: { memory } }).exports;
    (help as (thread: number) => void)(number);
  } catch {
    Atomics.store(failed, 0, 1);
  }
});
