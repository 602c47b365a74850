/** A thread of the pool: runs the spans of units that it is sent. */
import type { Tally } from '@gridfall/grid-core';
import { once } from 'node:events';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { toFailure } from '../terminal/failure';
import { loadKind } from './kinds';
import type { FromWorker, Span, WorkerSetup } from './messages';

const CSV_PIECE_CHARS = 1 << 20;

const port = parentPort as MessagePort;

function send(message: FromWorker): void {
  port.postMessage(message);
}

async function serve(setup: WorkerSetup): Promise<never> {
  const kind = await loadKind(setup.command);
  const batch = await kind.open(setup.job, setup.local);
  const csv = setup.rows === 'csv' ? kind.csv : undefined;
  let rows: unknown[] = [];
  let text = '';
  const takeRow = (row: unknown): void => {
    if (csv) text += `${csv.line(row)}\n`;
    else rows.push(row);
  };

  for (;;) {
    const [{ from, to }] = (await once(port, 'message')) as [Span];
    const started = performance.now();
    const tally: Tally = new Map();
    for (let unit = from; unit < to; unit++) {
      const job = batch.runUnit(unit, tally, setup.rows === 'none' ? undefined : takeRow);
      for (let done: boolean | undefined = false; !done;) {
        done = job.next().done;
        if (text.length < CSV_PIECE_CHARS) continue;
        send({ type: 'csv', text });
        text = '';
        await once(port, 'message');
      }
    }
    send({
      type: 'done',
      text,
      result: { tally, rows, milliseconds: performance.now() - started },
    });
    rows = [];
    text = '';
  }
}

serve(workerData as WorkerSetup).catch((error: unknown) => {
  const { message, status } = toFailure(error);
  send({ type: 'failed', message, status });
});
