import { addToTally, type Tally } from '@gridfall/grid-core';

/** Totals as checkpoints and shards store them. Sums are digits in strings, which never round. */
export interface StoredTotals {
  readonly tally: readonly (readonly [name: string, sum: string])[];
  readonly rows: readonly unknown[];
}

/** The tally and the kept rows of the units done so far. */
export class Totals {
  readonly tally: Tally = new Map();
  readonly rows: unknown[] = [];

  add(tally: Iterable<readonly [string, bigint | string]>, rows: readonly unknown[]): void {
    for (const [name, sum] of tally) addToTally(this.tally, name, BigInt(sum));
    for (const row of rows) this.rows.push(row);
  }

  /** By name, so that nothing made from it can depend on how the units were split. */
  sortedTally(): Tally {
    return new Map([...this.tally].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  store(): StoredTotals {
    const tally = [...this.sortedTally()].map(([name, sum]) => [name, sum.toString()] as const);
    return { tally, rows: this.rows };
  }
}
