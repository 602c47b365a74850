/**
 * Guesses periods for the proof to judge, at almost no cost to the walk. A highway keeps pushing a
 * side of the visited box outwards, and the gaps between those records repeat with it. A cycle
 * sets no records at all. A wrong guess costs time, and never changes an answer.
 */
import type { Work } from '@gridfall/grid-core/internal';
import { PlainWalker } from '../walker/plain-walker';
import type { Walker } from '../walker/walker';
import { prove, type Repeat } from './proof';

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
  const [[ant], [first]] = [trial.ants, walker.ants];
  let checksum = 0;
  while (trial.bursts < budget && !trial.end) {
    const mixed = Math.imul(ant.row + 1, 0x9e3779b1) ^ Math.imul(ant.col + 2, 0x85ebca6b);
    trial.step();
    const read = trial.reads[0];
    const weight = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) | 1;
    checksum = (checksum + Math.imul((moves[read] & 0xff) - (read % colors), weight)) | 0;
    const isBack = !checksum && ant.row === first.row && ant.col === first.col;
    if (isBack && ant.heading === first.heading && ant.state === first.state) {
      return trial.bursts;
    }
    if (trial.bursts % 2 ** 17 === 0) yield;
  }
  return 0;
}

export function* lookForHighway(walker: Walker, longest: number): Work<Repeat | undefined> {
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

export function isGrowing({ bursts, records }: Walker, isLast: boolean): boolean {
  return records.some((side) => side[side.length - 1] > bursts * (isLast ? 0.9 : 0.5));
}

export function* lookForCycle(
  walker: Walker,
  longest: number,
  isLast: boolean,
): Work<Repeat | undefined> {
  const budget = Math.max(Math.min(walker.bursts, 2 ** 14), walker.bursts / (isLast ? 256 : 512));
  const period = yield* guessCycle(walker, Math.min(budget, longest));
  return period ? yield* prove(walker, period) : undefined;
}
