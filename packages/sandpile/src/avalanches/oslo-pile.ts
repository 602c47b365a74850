/** The Oslo rice pile, as the slopes between neighbouring columns. */
import type { Random } from '@gridfall/grid-core';
import type { Work } from '@gridfall/grid-core/internal';
import type { DrivenPile } from './driven-pile';

/** Topplings between pauses. */
const BUDGET = 2 ** 18;

export class OsloPile implements DrivenPile {
  /** Site i is at i + 1. The spare at each end is so low that it never topples. */
  private readonly slopes: Int32Array;
  private readonly thresholds: Uint8Array;
  private readonly lists: Int32Array[];
  /** The furthest site that has toppled since the last drop. All before it have too. */
  private reach = 0;

  /** The steepest stable pile: every slope and every threshold is 2. */
  constructor(
    private readonly length: number,
    private readonly dice: Random,
  ) {
    this.slopes = new Int32Array(length + 2).fill(2);
    this.thresholds = new Uint8Array(length + 2).fill(2);
    this.lists = [new Int32Array(length + 1), new Int32Array(length + 1)];
  }

  *rain(cells: Int32Array, outcomes: Float64Array): Work<void> {
    const { slopes, thresholds, lists } = this;
    for (let drop = 0, work = 0; drop < cells.length; drop++) {
      let [size, duration] = [0, 0];
      this.reach = 0;
      lists[0][0] = 1;
      for (let count = Number(++slopes[1] > thresholds[1]); count > 0; duration++) {
        size += count;
        work += count;
        count = this.step(lists[duration & 1], count, lists[1 - (duration & 1)]);
        if (work < BUDGET) continue;
        work = 0;
        yield;
      }
      outcomes[3 * drop] = size;
      outcomes[3 * drop + 1] = this.reach;
      outcomes[3 * drop + 2] = duration;
    }
  }

  heightAt(cell: number): number {
    return this.slopes[cell + 1];
  }

  release(): void {
    // Nothing is borrowed.
  }

  /** Topples each listed site once, lists those that are then unstable, and gives their number. */
  private step(unstable: Int32Array, count: number, next: Int32Array): number {
    const { slopes, thresholds, length } = this;
    let [queued, coins, reach] = [0, 0, this.reach];
    slopes[0] = slopes[length + 1] = -2;
    for (let at = 0; at < count; at++, coins >>>= 1) {
      const site = unstable[at];
      if (at % 32 === 0) coins = this.dice.uint32();
      slopes[site] -= site === length ? 1 : 2;
      thresholds[site] = 1 + (coins & 1);
      next[queued] = site;
      queued += +(slopes[site] > thresholds[site]);
      if (site > reach) reach = site;
    }
    for (let at = 0; at < 2 * count; at++) {
      const site = unstable[at >> 1] + 2 * (at & 1) - 1;
      next[queued] = site;
      queued += +(slopes[site]++ === thresholds[site]);
    }
    this.reach = reach;
    return queued;
  }
}
