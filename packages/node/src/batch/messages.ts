/** What the pool and its threads say to each other. */
import type { BatchRecipe, Tally } from '@gridfall/grid-core';

export interface ThreadSetup {
  /** Its `module` is a URL. */
  readonly recipe: BatchRecipe;
  /** Whether rows are streamed as CSV, kept, or not made at all. */
  readonly rows: 'csv' | 'kept' | 'none';
}

/** Units `from` up to, and not including, `to`. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** `go-on` answers a `csv` message: a thread waits for it, which bounds the memory. */
export type ToThread = Span | 'go-on';

export interface SpanResult {
  readonly tally: Tally;
  readonly rows: unknown[];
  readonly milliseconds: number;
}

export type FromThread =
  | { readonly type: 'csv'; readonly text: string }
  | { readonly type: 'done'; readonly result: SpanResult; readonly text: string }
  /** A copy of an error loses its own `fields`, so they are sent beside it. */
  | { readonly type: 'failed'; readonly error: unknown; readonly fields: object };
