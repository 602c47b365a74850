/** Starts the threads, and carries their messages to the schedule. */
import { GridfallError } from '@gridfall/grid-core';
import { Worker } from 'node:worker_threads';
import { FileError } from '../files/file-error';
import type { FromThread, Span, ThreadSetup } from './messages';
import { Schedule, type Consumer } from './schedule';
import code from './thread.ts?thread';

/** An error from a thread, as an instance of its own class again. */
function revive({ error, fields }: Extract<FromThread, { type: 'failed' }>): Error {
  const { name, code, reason, line, column = 1 } = fields as GridfallError;
  if (name === ('FileError' as string)) {
    const { operation, path } = fields as FileError;
    return new FileError(operation, path, { code, message: code });
  }
  if (name !== ('GridfallError' as string)) return Object.assign(error as Error, fields);
  return new GridfallError(code, reason, line === undefined ? undefined : { line, column });
}

export async function runInPool(
  setup: ThreadSetup,
  span: Span,
  consumer: Consumer,
  { threads, signal, leastUnits }: { threads: number; signal?: AbortSignal; leastUnits?: number },
): Promise<void> {
  signal?.throwIfAborted();
  if (span.from === span.to) return;
  // The thread's code is embedded, so that it is found wherever this package is bundled.
  const url = new URL(`data:text/javascript,${encodeURIComponent(code)}`);
  const workers: Worker[] = [];
  let stop = (): void => undefined;
  try {
    while (workers.length < Math.min(threads, span.to - span.from)) {
      workers.push(new Worker(url, { workerData: setup }));
    }
    const schedule = new Schedule(workers, span, consumer, leastUnits);
    await new Promise<void>((resolve, reject: (reason: Error) => void) => {
      stop = () => reject(signal?.reason as Error);
      signal?.addEventListener('abort', stop);
      for (const worker of workers) {
        worker.on('error', reject);
        worker.on('exit', () => {
          reject(
            new GridfallError(
              'bad-option',
              'A thread ended early. Does a bot or a unit call exit?',
            ),
          );
        });
        worker.on('message', (message: FromThread) => {
          try {
            if (message.type === 'failed') throw revive(message);
            schedule.receive(
              worker,
              message.text,
              message.type === 'done' ? message.result : undefined,
            );
            if (schedule.finished) resolve();
          } catch (error) {
            reject(error as Error);
          }
        });
      }
      schedule.dispatch();
    });
  } finally {
    signal?.removeEventListener('abort', stop);
    for (const worker of workers) void worker.removeAllListeners('message').terminate();
  }
}
