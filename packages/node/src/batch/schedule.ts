/**
 * Threads take spans of units as they fall idle, but results are handed on strictly in order.
 * So the state of a run is always "every unit before this one is done", whatever the threads did.
 */
import type { Span, SpanResult, ToThread } from './messages';

/** Long enough to hide the cost of a message, short enough for progress and checkpoints. */
const SPAN_MS = 50;
/** How far threads may run ahead of one slow span. */
export const MOST_WAITING_SPANS = 4096;
export const MOST_WAITING_CHARS = 32 * 2 ** 20;

export interface Consumer {
  /**
   * CSV of the span that is next in order. It counts only once that span is finished. While a promise
   * that it gives is pending, the text takes room.
   */
  csv(text: string): Promise<unknown> | undefined;
  finished(span: Span, result: SpanResult): void;
}

export interface Thread {
  postMessage(message: ToThread): void;
}

interface Task extends Span {
  readonly thread: Thread;
  readonly csv: string[];
  /** Whether its thread is waiting for `go-on`. */
  held: boolean;
  result?: SpanResult;
}

export class Schedule {
  /** Tasks whose results have not been handed on, in order. */
  private readonly open: Task[] = [];
  private readonly idle: Thread[];
  private readonly threadCount: number;
  private readonly consumer: Consumer;
  private readonly end: number;
  private next: number;
  private spanUnits = 1;
  private waitingChars = 0;
  /** Handed on, but not yet taken by a slow reader. */
  private unreadChars = 0;

  /** `leastUnits` is for a batch whose units are quicker together. */
  constructor(
    threads: readonly Thread[],
    { from, to }: Span,
    consumer: Consumer,
    private readonly leastUnits = 1,
  ) {
    this.idle = [...threads];
    this.threadCount = threads.length;
    this.consumer = consumer;
    this.next = from;
    this.end = to;
  }

  get finished(): boolean {
    return this.next === this.end && this.open.length === 0;
  }

  /** Takes a thread's CSV, and its result if its span is done. */
  receive(thread: Thread, text: string, result?: SpanResult): void {
    const task = this.open.findLast((open) => open.thread === thread) as Task;
    task.csv.push(text);
    this.waitingChars += text.length;
    task.held = !result;
    task.result = result;
    if (result) {
      const units = task.to - task.from;
      const fitting = (units * SPAN_MS) / result.milliseconds;
      this.spanUnits = Math.max(1, Math.floor(Math.min(fitting, units * 4)));
      this.idle.push(thread);
    }
    this.handOn();
    this.dispatch();
  }

  dispatch(): void {
    if (this.unreadChars >= MOST_WAITING_CHARS) return;
    const roomy = this.waitingChars < MOST_WAITING_CHARS;
    for (const task of roomy ? this.open : this.open.slice(0, 1)) {
      if (task.held) task.thread.postMessage('go-on');
      task.held = false;
    }
    while (roomy && this.next < this.end && this.open.length < MOST_WAITING_SPANS) {
      const thread = this.idle.pop();
      if (!thread) return;
      // Spans shrink towards the end, so that the threads finish together.
      const fairShare = Math.ceil((this.end - this.next) / (2 * this.threadCount));
      const span = {
        from: this.next,
        to: this.next + Math.min(Math.max(this.spanUnits, this.leastUnits), fairShare),
      };
      this.next = span.to;
      this.open.push({ ...span, thread, csv: [], held: false });
      thread.postMessage(span);
    }
  }

  private awaitReader(chars: number, taken: Promise<unknown> | undefined): void {
    if (!taken) return;
    this.unreadChars += chars;
    void taken.then(() => {
      this.unreadChars -= chars;
      this.dispatch();
    });
  }

  private handOn(): void {
    for (let first = this.open.at(0); first; first = this.open.at(0)) {
      for (const text of first.csv.splice(0)) {
        this.waitingChars -= text.length;
        if (text) this.awaitReader(text.length, this.consumer.csv(text));
      }
      if (!first.result) return;
      this.consumer.finished(first, first.result);
      this.open.shift();
    }
  }
}
