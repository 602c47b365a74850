import type { Job } from './job';

/** Named integer sums. Tallies of any split of a batch add up to the tally of the whole. */
export type Tally = Map<string, bigint>;

/**
 * Numbered units of work, such as blocks of drops, rules or games. A unit depends only on the
 * batch's options and its own number, so units may run in any order, thread or machine.
 */
export interface Batch<Result, Row = never> {
  readonly units: number;
  /** Runs a unit (from 0) and adds it to `tally`. Rows are made only if `onRow` is given. */
  runUnit(unit: number, tally: Tally, onRow?: (row: Row) => void): Job<void>;
  /** The result, from the tally of all the units. */
  summarize(tally: Tally): Result;
}

export function addToTally(tally: Tally, name: string, amount: number | bigint): void {
  tally.set(name, (tally.get(name) ?? 0n) + BigInt(amount));
}

/** Runs a whole batch in this thread. Rows come in the order of their units. */
export function* batchJob<Result, Row>(
  batch: Batch<Result, Row>,
  onRow?: (row: Row) => void,
): Job<Result> {
  const tally: Tally = new Map();
  const total = batch.units;
  for (let done = 0; done < total; done++) {
    yield { done, total };
    const unit = batch.runUnit(done, tally, onRow);
    try {
      while (!unit.next().done) yield { done, total };
    } finally {
      unit.return();
    }
  }
  return batch.summarize(tally);
}
