/**
 * The plain pile, for both models and any domain: a list of the unstable cells, each of which
 * topples once in a parallel step.
 */
import type { Random } from '@gridfall/grid-core';
import { neighbor, SINK, type Domain } from '../domain/domain';
import { inSlices, type Work } from '@gridfall/grid-core/internal';
import type { LatticePile } from './driven-pile';

/** Topplings between pauses. */
const BUDGET = 2 ** 17;

// These give 1 or 0 without a branch, which here would be as hard to foresee as a coin.
function isNegative(value: number): number {
  return value >>> 31;
}

function isZero(value: number): number {
  return Math.clz32(value) >> 5;
}

/** The ways of two grains. With two or four to choose from, one roll has the bits for both, as in the kernel. */
function rollWays(dice: Random, degree: number): number {
  if (degree !== 4 && degree !== 2) return dice.below(degree) | (dice.below(degree) << 3);
  const roll = dice.uint32() >>> 28;
  return (roll & (degree - 1)) | (((roll >> 2) & (degree - 1)) << 3);
}

export class QueuePile implements LatticePile {
  /** The number of the last drop that toppled each cell, from 1. */
  readonly lastDrop: Int32Array;
  private readonly heights: Int32Array;
  private readonly neighbors: Int32Array;
  private readonly threshold: number;
  private unstable: Int32Array;
  private next: Int32Array;
  private unstableCount = 0;
  private drops = 0;
  private area = 0;

  /** With `dice` this is Manna's pile: two grains topple, each over an edge chosen at random. */
  constructor(
    private readonly domain: Domain,
    private readonly dice?: Random,
  ) {
    const count = domain.shape[0] * domain.shape[1];
    this.threshold = dice ? 2 : domain.degree;
    this.lastDrop = new Int32Array(count);
    this.heights = new Int32Array(count);
    this.neighbors = new Int32Array(domain.degree * count);
    this.next = new Int32Array(count + 1);
    this.unstable = new Int32Array(count + 1);
  }

  private write(heights: Uint8Array, from: number, to: number): void {
    for (let cell = from; cell < to; cell++) {
      for (let way = 0; way < this.domain.degree; way++) {
        this.neighbors[this.domain.degree * cell + way] = neighbor(this.domain, cell, way);
      }
      this.heights[cell] = heights[cell];
      if (heights[cell] >= this.threshold) this.unstable[this.unstableCount++] = cell;
    }
  }

  *load(heights: Uint8Array): Work<void> {
    yield* inSlices(heights.length, (from, to) => this.write(heights, from, to));
    for (let work = 0; this.unstableCount > 0;) {
      work += this.unstableCount;
      this.step();
      if (work < BUDGET) continue;
      work = 0;
      yield;
    }
  }

  private step(): void {
    const { heights, neighbors, lastDrop, threshold, unstable, unstableCount, next, dice } = this;
    const { degree } = this.domain;
    const drop = this.drops;
    let queued = 0;
    let repeats = 0;
    for (let index = 0; index < unstableCount; index++) {
      const cell = unstable[index];
      next[queued] = cell;
      queued += isNegative(threshold - 1 - (heights[cell] -= threshold));
      repeats += isZero(lastDrop[cell] ^ drop);
      lastDrop[cell] = drop;
    }
    for (let index = 0; index < unstableCount; index++) {
      // Three bits name each grain's way.
      let ways = dice ? rollWays(dice, degree) : 0o76543210;
      for (let grain = 0; grain < threshold; grain++, ways >>= 3) {
        const cell = neighbors[degree * unstable[index] + (ways & 7)];
        if (cell === SINK) continue;
        next[queued] = cell;
        queued += isZero(++heights[cell] ^ threshold);
      }
    }
    this.area += unstableCount - repeats;
    this.unstable = next;
    this.next = unstable;
    this.unstableCount = queued;
  }

  *rain(cells: Int32Array, outcomes: Float64Array): Work<void> {
    for (let drop = 0, work = 0; drop < cells.length; drop++) {
      let size = 0;
      let duration = 0;
      this.drops++;
      this.area = 0;
      this.unstable[0] = cells[drop];
      this.unstableCount = Number(++this.heights[cells[drop]] === this.threshold);
      for (; this.unstableCount > 0; duration++) {
        size += this.unstableCount;
        work += this.unstableCount;
        this.step();
        if (work < BUDGET) continue;
        work = 0;
        yield;
      }
      outcomes[3 * drop] = size;
      outcomes[3 * drop + 1] = this.area;
      outcomes[3 * drop + 2] = duration;
    }
  }

  heightAt(cell: number): number {
    return this.heights[cell];
  }

  release(): void {
    // Nothing is borrowed.
  }
}
