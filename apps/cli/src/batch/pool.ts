/**
 * Threads take spans of units as they fall idle, but results are handed on strictly in order.
 * So the state of a run is always "every unit before this one is done", whatever the threads did.
 */
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Failure, toFailure } from '../terminal/failure';
import type { FromWorker, Span, SpanResult, ToWorker, WorkerSetup } from './messages';

/** Long enough to hide the cost of a message, short enough for progress and checkpoints. */
const SPAN_MS = 50;
/** How far threads may run ahead of one slow span. */
const MOST_WAITING_SPANS = 4096;
const MOST_WAITING_CHARS = 32 * 2 ** 20;

export interface Consumer {
  /** CSV of the span that is next in order. It counts only once that span is finished. */
  csv(text: string): void;
  finished(span: Span, result: SpanResult): void;
}

interface Task extends Span {
  readonly worker: Worker;
  readonly csv: string[];
  /** Whether its worker is waiting for `go-on`. */
  held: boolean;
  result?: SpanResult;
}

function tell(worker: Worker, message: ToWorker): void {
  worker.postMessage(message);
}

class Schedule {
  /** Tasks whose results have not been handed on, in order. */
  private readonly open: Task[] = [];
  private readonly idle: Worker[];
  private readonly threads: number;
  private readonly consumer: Consumer;
  private readonly end: number;
  private next: number;
  private spanUnits = 1;
  private waitingChars = 0;

  constructor(workers: readonly Worker[], { from, to }: Span, consumer: Consumer) {
    this.idle = [...workers];
    this.threads = workers.length;
    this.consumer = consumer;
    this.next = from;
    this.end = to;
  }

  get finished(): boolean {
    return this.next === this.end && this.open.length === 0;
  }

  /** Takes a worker's CSV, and its result if its span is done. */
  receive(worker: Worker, text: string, result?: SpanResult): void {
    const task = this.open.findLast((open) => open.worker === worker) as Task;
    task.csv.push(text);
    this.waitingChars += text.length;
    task.held = !result;
    task.result = result;
    if (result) {
      const units = task.to - task.from;
      const fitting = (units * SPAN_MS) / result.milliseconds;
      this.spanUnits = Math.max(1, Math.floor(Math.min(fitting, units * 4)));
      this.idle.push(worker);
    }
    this.handOn();
    this.dispatch();
  }

  dispatch(): void {
    const roomy = this.waitingChars < MOST_WAITING_CHARS;
    for (const task of roomy ? this.open : this.open.slice(0, 1)) {
      if (task.held) tell(task.worker, 'go-on');
      task.held = false;
    }
    while (roomy && this.next < this.end && this.open.length < MOST_WAITING_SPANS) {
      const worker = this.idle.pop();
      if (!worker) return;
      // Spans shrink towards the end, so that the threads finish together.
      const fairShare = Math.ceil((this.end - this.next) / (2 * this.threads));
      const span = { from: this.next, to: this.next + Math.min(this.spanUnits, fairShare) };
      this.next = span.to;
      this.open.push({ ...span, worker, csv: [], held: false });
      tell(worker, span);
    }
  }

  private handOn(): void {
    for (let first = this.open.at(0); first; first = this.open.at(0)) {
      for (const text of first.csv.splice(0)) {
        this.waitingChars -= text.length;
        if (text) this.consumer.csv(text);
      }
      if (!first.result) return;
      this.consumer.finished(first, first.result);
      this.open.shift();
    }
  }
}

export async function runInPool(
  setup: WorkerSetup,
  span: Span,
  threads: number,
  consumer: Consumer,
): Promise<void> {
  const workers = Array.from(
    { length: Math.min(threads, span.to - span.from) },
    () => new Worker(join(__dirname, 'worker.js'), { workerData: setup }),
  );
  if (workers.length === 0) return;
  const schedule = new Schedule(workers, span, consumer);
  try {
    await new Promise<void>((resolve, reject) => {
      for (const worker of workers) {
        worker.on('error', reject);
        worker.on('exit', () => reject(new Failure('A thread ended early. Does a bot call exit?')));
        worker.on('message', (message: FromWorker) => {
          try {
            if (message.type === 'failed') throw new Failure(message.message, message.status);
            const result = message.type === 'done' ? message.result : undefined;
            schedule.receive(worker, message.text, result);
            if (schedule.finished) resolve();
          } catch (error) {
            reject(toFailure(error));
          }
        });
      }
      schedule.dispatch();
    });
  } finally {
    for (const worker of workers) void worker.removeAllListeners('message').terminate();
  }
}
