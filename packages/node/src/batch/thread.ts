/** A thread of the pool: runs the spans of units that it is sent. */
import { runSpan } from '@gridfall/grid-core/internal';
import type { Tally } from '@gridfall/grid-core';
import { once } from 'node:events';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { loadBatch } from './load';
import type { FromThread, Span, ThreadSetup } from './messages';

const CSV_PIECE_CHARS = 1 << 20;

const port = parentPort as MessagePort;

function send(message: FromThread): void {
  port.postMessage(message);
}

async function serve(setup: ThreadSetup): Promise<never> {
  const batch = await loadBatch(setup.recipe);
  const csv = setup.rows === 'csv' ? batch.csv : undefined;
  let rows: unknown[] = [];
  let text = '';
  const takeRow = (row: unknown): void => {
    if (csv) text += `${csv.line(row)}\n`;
    else rows.push(row);
  };
  const sendText = async (): Promise<void> => {
    send({ type: 'csv', text });
    text = '';
    await once(port, 'message');
  };

  for (;;) {
    const [{ from, to }] = (await once(port, 'message')) as [Span];
    const started = performance.now();
    const tally: Tally = new Map();
    const job = runSpan(batch, from, to, tally, setup.rows === 'none' ? undefined : takeRow);
    for (let done: boolean | undefined = false; !done;) {
      done = job.next().done;
      if (text.length >= CSV_PIECE_CHARS) await sendText();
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

serve(workerData as ThreadSetup).catch((error: unknown) => {
  const fields = Object.entries(Object(error) as object).filter(
    ([, value]) => Object(value) !== value && typeof value !== 'symbol',
  );
  const { name, message = String(error), stack } = Object(error) as Partial<Error>;
  // The error itself may hold what cannot be sent, such as a function in its cause.
  const Kind = [TypeError, RangeError].find((kind) => error instanceof kind) ?? Error;
  const copy = Object.assign(new Kind(message), { stack });
  send({
    type: 'failed',
    error: copy,
    fields: { ...(name && { name }), ...Object.fromEntries(fields) },
  });
});
