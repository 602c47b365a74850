/**
 * Guesses periods for the proof to judge, at almost no cost to the walk. A highway keeps pushing a
 * side of the visited box outwards, and the gaps between those records repeat with it. A cycle
 * sets no records at all. A wrong guess costs time, and never changes an answer.
 */
import type { Work } from '@gridfall/grid-core/internal';
import { PlainWalker } from '../walker/plain-walker';
import { walkTo, type Walker } from '../walker/walker';
import { LONGEST_PERIOD, prove, type Repeat } from './proof';

/** The bursts in a period of the longest run of latest gaps that repeats, or 0. */
export function guessPeriod(records: readonly number[]): number {
  const last = records.length - 1;
  const gap = (age: number): number => records[last - age] - records[last - age - 1];
  // Knuth, Morris and Pratt's table of borders, over the gaps from the newest back.
  const borders = new Int32Array(records.length);
  let gaps = 0;
  for (let age = 1, border = 0; age < last; age++) {
    while (border && gap(age) !== gap(border)) border = borders[border - 1];
    if (gap(age) === gap(border)) border++;
    borders[age] = border;
    if (2 * border > age) gaps = age + 1 - border;
  }
  return gaps && records[last] - records[last - gaps];
}

/** The first burst, up to `budget`, after which the pose and a checksum of the plane are back. */
function* guessCycle(walker: Walker, budget: number): Work<number> {
  const trial = PlainWalker.over(walker);
  const { colors, moves } = walker.rule;
  let checksum = 0;
  while (trial.bursts < budget) {
    const mixed = Math.imul(trial.row + 1, 0x9e3779b1) ^ Math.imul(trial.col + 2, 0x85ebca6b);
    const read = trial.step();
    const weight = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) | 1;
    checksum = (checksum + Math.imul((moves[read] & 0xff) - (read % colors), weight)) | 0;
    const isBack = !checksum && trial.row === walker.row && trial.col === walker.col;
    if (isBack && trial.heading === walker.heading && trial.state === walker.state) {
      return trial.bursts;
    }
    if (trial.bursts % 2 ** 17 === 0) yield;
  }
  return 0;
}

/** Walks on, and looks for a repeat each time that the walk has grown by a quarter. */
export class Search {
  private nextLook = 256;
  private nextCycleLook = 0;

  constructor(private readonly walker: Walker) {}

  /** Stops at burst `end`, or at a repeat. One is only proved if a jump to `goal` would repay it. */
  *walkTo(end: number, goal: number): Work<Repeat | undefined> {
    const { walker } = this;
    while (walker.bursts < end) {
      yield* walkTo(walker, Math.min(end, this.nextLook));
      if (walker.bursts === goal) break;
      this.nextLook = Math.ceil(Math.max(walker.bursts * 1.25, this.nextLook));
      const longest = Math.min((goal - walker.bursts) / 16, LONGEST_PERIOD);
      const isLast = walker.bursts === end;
      const repeat = (yield* this.findHighway(longest)) ?? (yield* this.findCycle(longest, isLast));
      if (repeat) return repeat;
    }
    return undefined;
  }

  private *findHighway(longest: number): Work<Repeat | undefined> {
    const { walker } = this;
    for (const records of walker.records) {
      const guess = guessPeriod(records);
      if (!guess || walker.bursts - records[records.length - 1] > guess) continue;
      // The gaps may repeat more often than the cells do, so multiples are tried too.
      let budget = Math.max(guess, 64 + walker.bursts / 1024);
      for (let period = guess; period <= Math.min(budget, longest); period += guess) {
        const repeat = yield* prove(walker, period);
        if (repeat) return repeat;
        budget -= period;
      }
      yield;
    }
    return undefined;
  }

  private *findCycle(longest: number, isLast: boolean): Work<Repeat | undefined> {
    const { bursts, records } = this.walker;
    const isGrowing = records.some((side) => side[side.length - 1] > bursts * (isLast ? 0.9 : 0.5));
    if (isGrowing || (bursts < this.nextCycleLook && !isLast)) return undefined;
    this.nextCycleLook = 2 * bursts;
    const budget = Math.max(Math.min(bursts, 2 ** 14), bursts / (isLast ? 256 : 512));
    const period = yield* guessCycle(this.walker, Math.min(budget, longest));
    return period ? yield* prove(this.walker, period) : undefined;
  }
}
