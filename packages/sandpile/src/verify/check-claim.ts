/**
 * Checks a claimed stabilization with plain code that shares nothing with the solver, not even its
 * idea of a neighbour. A result is the true one exactly when it is stable, is what the odometer makes
 * of the start, and the cells that toppled all burn: otherwise some of them could have toppled less.
 */
import type { Job } from '@gridfall/grid-core';

export interface VerifyRecord {
  readonly valid: boolean;
  /** The first fault found, in words. Left out when the claim is valid. */
  readonly reason?: string;
}

type Cell = number | bigint;
export type Lookup = (row: number, col: number) => Cell;

/** A window of cells. Past its edges, and on a cell that is not live, sand is lost. */
export interface Claim {
  readonly rows: number;
  readonly cols: number;
  readonly start: Lookup;
  readonly result: Lookup;
  readonly odometer: Lookup;
  readonly isLive: (row: number, col: number) => boolean;
  /** Calls `visit` for each of a cell's four edges that stays inside the window. */
  readonly around: (row: number, col: number, visit: (row: number, col: number) => void) => void;
  /** Names a cell of the window as a place in the result. */
  readonly name: (row: number, col: number) => string;
}

export const CELLS_A_YIELD = 2 ** 14;

/** What a cell must have started with, if the result and the odometer are right. */
export function impliedStart(claim: Omit<Claim, 'start'>, row: number, col: number): bigint {
  let grains = BigInt(claim.result(row, col)) + 4n * BigInt(claim.odometer(row, col));
  claim.around(row, col, (nextRow, nextCol) => {
    grains -= BigInt(claim.odometer(nextRow, nextCol));
  });
  return grains;
}

function faultAt(claim: Claim, row: number, col: number): string | undefined {
  if (!claim.isLive(row, col)) {
    const used = claim.result(row, col) > 0 || claim.odometer(row, col) > 0;
    return used ? 'is a sink, so its result and its odometer must be 0' : undefined;
  }
  if (claim.result(row, col) > 3) return 'is not stable';
  const [implied, start] = [impliedStart(claim, row, col), BigInt(claim.start(row, col))];
  if (implied === start) return undefined;
  const expected = BigInt(claim.result(row, col)) + start - implied;
  return `holds ${claim.result(row, col)}, but this start and odometer leave ${expected} there`;
}

/** The first cell that toppled and does not burn, or -1. */
function* firstUnburnt({ rows, cols, result, odometer, around }: Claim): Job<number> {
  const count = rows * cols;
  const unburnt = new Uint8Array(count);
  for (let index = 0; index < count; index++) {
    if (odometer(Math.floor(index / cols), index % cols) > 0) unburnt[index] = 1;
    if (index % CELLS_A_YIELD === 0) yield { done: count, total: 2 * count };
  }
  const waiting: number[] = [];
  for (let first = 0, looks = 0; first < count; first++) {
    for (let index: number | undefined = first; index !== undefined; index = waiting.pop()) {
      if (++looks % CELLS_A_YIELD === 0) yield { done: count + first, total: 2 * count };
      if (!unburnt[index]) continue;
      const [row, col] = [Math.floor(index / cols), index % cols];
      const before = waiting.length;
      around(row, col, (nextRow, nextCol) => {
        if (unburnt[nextRow * cols + nextCol]) waiting.push(nextRow * cols + nextCol);
      });
      if (result(row, col) >= waiting.length - before) unburnt[index] = 0;
      else waiting.length = before;
    }
  }
  return unburnt.indexOf(1);
}

export function* checkClaim(claim: Claim): Job<VerifyRecord> {
  const { rows, cols } = claim;
  for (let index = 0; index < rows * cols; index++) {
    const [row, col] = [Math.floor(index / cols), index % cols];
    const fault = faultAt(claim, row, col);
    if (fault) return { valid: false, reason: `${claim.name(row, col)} ${fault}.` };
    if (index % CELLS_A_YIELD === 0) yield { done: index, total: 2 * rows * cols };
  }
  const index = yield* firstUnburnt(claim);
  if (index < 0) return { valid: true };
  const place = claim.name(Math.floor(index / cols), index % cols);
  return { valid: false, reason: `${place} toppled more often than it had to.` };
}
