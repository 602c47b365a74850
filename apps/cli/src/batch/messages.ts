/** What the pool and its workers say to each other. */
import type { Tally } from '@gridfall/grid-core';

export interface WorkerSetup {
  readonly command: string;
  readonly job: object;
  readonly local: unknown;
  /** Whether rows are streamed as CSV, kept, or not made at all. */
  readonly rows: 'csv' | 'kept' | 'none';
}

/** Units `from` up to, and not including, `to`. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** `go-on` answers a `csv` message: a worker waits for it, which bounds the memory. */
export type ToWorker = Span | 'go-on';

export interface SpanResult {
  readonly tally: Tally;
  readonly rows: unknown[];
  readonly milliseconds: number;
}

export type FromWorker =
  | { readonly type: 'csv'; readonly text: string }
  | { readonly type: 'done'; readonly result: SpanResult; readonly text: string }
  | { readonly type: 'failed'; readonly message: string; readonly status: number };
