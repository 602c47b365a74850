/**
 * Checks a claimed stabilization with plain code that shares nothing with the solver but the table of
 * neighbours. A result is the true one exactly when it is stable, is what the odometer makes of the
 * start, and the cells that toppled all burn: otherwise some of them could have toppled less.
 */
import type { Job } from '@gridfall/grid-core';

export interface VerifyRecord {
  readonly valid: boolean;
  /** The first fault found, in words. Left out when the claim is valid. */
  readonly reason?: string;
}

export type Lookup = (cell: number) => number | bigint;

/** A window of numbered cells. Past its edges, and on a cell that is not live, sand is lost. */
export interface Claim {
  readonly count: number;
  readonly degree: number;
  readonly start: Lookup;
  readonly result: Lookup;
  readonly odometer: Lookup;
  readonly isLive: (cell: number) => boolean;
  /** Calls `visit` for each of a cell's edges that stays inside the window. */
  readonly around: (cell: number, visit: (next: number) => void) => void;
  /** Names a cell of the window as a place in the result. */
  readonly name: (cell: number) => string;
}

export const CELLS_A_YIELD = 2 ** 14;

/** What a cell must have started with, if the result and the odometer are right. */
export function impliedStart(claim: Omit<Claim, 'start'>, cell: number): bigint {
  let grains = BigInt(claim.result(cell)) + BigInt(claim.degree) * BigInt(claim.odometer(cell));
  claim.around(cell, (next) => (grains -= BigInt(claim.odometer(next))));
  return grains;
}

function faultAt(claim: Claim, cell: number): string | undefined {
  if (!claim.isLive(cell)) {
    return claim.result(cell) || claim.odometer(cell)
      ? 'is a sink, so its result and its odometer must be 0'
      : undefined;
  }
  if (claim.result(cell) >= claim.degree) return 'is not stable';
  const [implied, start] = [impliedStart(claim, cell), BigInt(claim.start(cell))];
  if (implied === start) return undefined;
  const expected = BigInt(claim.result(cell)) + start - implied;
  return `holds ${claim.result(cell)}, but this start and odometer leave ${expected} there`;
}

/** The first cell that toppled and does not burn, or -1. */
function* firstUnburnt({ count, result, odometer, around }: Claim): Job<number> {
  const unburnt = new Uint8Array(count);
  for (let cell = 0; cell < count; cell++) {
    if (odometer(cell) > 0) unburnt[cell] = 1;
    if (cell % CELLS_A_YIELD === 0) yield { done: count, total: 2 * count };
  }
  const waiting: number[] = [];
  const wait = (next: number): unknown => unburnt[next] && waiting.push(next);
  for (let first = 0, looks = 0; first < count; first++) {
    for (let cell: number | undefined = first; cell !== undefined; cell = waiting.pop()) {
      if (++looks % CELLS_A_YIELD === 0) yield { done: count + first, total: 2 * count };
      if (!unburnt[cell]) continue;
      const before = waiting.length;
      around(cell, wait);
      if (result(cell) >= waiting.length - before) unburnt[cell] = 0;
      else waiting.length = before;
    }
  }
  return unburnt.indexOf(1);
}

export function* checkClaim(claim: Claim): Job<VerifyRecord> {
  for (let cell = 0; cell < claim.count; cell++) {
    const fault = faultAt(claim, cell);
    if (fault) return { valid: false, reason: `${claim.name(cell)} ${fault}.` };
    if (cell % CELLS_A_YIELD === 0) yield { done: cell, total: 2 * claim.count };
  }
  const cell = yield* firstUnburnt(claim);
  if (cell < 0) return { valid: true };
  return { valid: false, reason: `${claim.name(cell)} toppled more often than it had to.` };
}
