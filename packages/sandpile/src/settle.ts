/** Stabilizes checked cells on a finite domain, whatever their size. */
import { GridfallError, type Cells } from '@gridfall/grid-core';
import type { Domain } from './domain';
import { solve } from './solver/solve';
import { foldPile, unfold, unfoldHeights, type Sand } from './solver/symmetry';
import { total } from './totals';
import { inSlices, within, type Work } from './work';

export interface Settled {
  readonly heights: Uint8Array;
  /** Empty unless it was asked for. */
  readonly odometer: Float64Array | bigint[];
}

/** The solver adds a few odometers in doubles, so each must stay below this power of two. */
const ODOMETER_BITS = 48;
const BIGINT_SLICE = 4096;

/** Sand small enough for doubles, where there is a sink. */
export function* settleSand(
  sand: Sand,
  domain: Domain,
  counted: boolean,
  floor = 0,
): Work<Settled & { odometer: Float64Array }> {
  const pile = yield* foldPile(sand, domain, floor);
  const folded = yield* solve(pile);
  const heights = yield* unfoldHeights(pile, folded);
  const odometer = new Float64Array(counted ? heights.length : 0);
  if (counted) yield* unfold(pile.lattice, folded, odometer);
  return { heights, odometer };
}

/**
 * Takes huge cells a digit at a time from the top. Whatever topples a pile may be done 2^bits times
 * to 2^bits copies of it, so only the stable remainder carries on to the next digit.
 */
function* settleDigits(
  cells: Cells,
  domain: Domain,
  counted: boolean,
  bits: number,
  digits: number,
): Work<Settled> {
  const count = cells.length;
  const odometer = new Array<bigint>(counted ? count : 0).fill(0n);
  const sand = new Float64Array(count);
  let heights: Uint8Array = new Uint8Array(count);
  for (let done = 0; done < digits; done++) {
    const shift = BigInt((digits - 1 - done) * bits);
    const bringDown = (index: number, end: number): void => {
      for (; index < end; index++) {
        const digit = BigInt.asUintN(bits, BigInt(cells[index]) >> shift);
        sand[index] = heights[index] * 2 ** bits + Number(digit);
      }
    };
    yield* inSlices(count, bringDown, BIGINT_SLICE);
    const round = yield* within(
      done / digits,
      (done + 1) / digits,
      settleSand(sand, domain, counted),
    );
    heights = round.heights;
    const addUp = (index: number, end: number): void => {
      for (; index < end; index++) odometer[index] += BigInt(round.odometer[index]) << shift;
    };
    yield* inSlices(odometer.length, addUp, BIGINT_SLICE);
  }
  return { heights, odometer };
}

export function neverSettles(why: string): GridfallError {
  return new GridfallError('never-settles', `This pile never settles: ${why}`);
}

export const EVERY_CELL_TOPPLED =
  'the torus has no sink, and every cell topples. Use less sand, or give a mask with a sink.';

/**
 * With no sink, a pile settles exactly when some cell never topples. So hold one cell still, as a
 * sink whose sand is kept, and see if it stays below 4. If not, hold another that has yet to topple.
 * Each try rules out about half of those.
 */
function* settleSinkless(cells: Cells, domain: Domain): Work<Settled> {
  const count = cells.length;
  const grains = yield* total(cells);
  if (grains > 3 * count) throw neverSettles(EVERY_CELL_TOPPLED);
  const sand = new Int32Array(count);
  yield* inSlices(count, (index, end) => {
    for (; index < end; index++) sand[index] = Number(cells[index]);
  });
  const odometer = new Float64Array(count);
  for (let held = 0, tries = 1; ; tries++) {
    const live = new Uint8Array(count).fill(1);
    live[held] = 0;
    const share = (tried: number): number => 1 - 0.8 ** tried;
    const pierced = { ...domain, live, liveCount: count - 1, hasSink: true };
    const round = yield* within(share(tries - 1), share(tries), settleSand(sand, pierced, true));
    const kept = Number(grains - (yield* total(round.heights)));
    let still = 0;
    yield* inSlices(count, (index, end) => {
      for (; index < end; index++) {
        sand[index] = index === held ? kept : round.heights[index];
        odometer[index] += round.odometer[index];
        if (index !== held && odometer[index] === 0) still++;
      }
    });
    if (kept < 4) return { heights: new Uint8Array(sand), odometer };
    if (still === 0) throw neverSettles(EVERY_CELL_TOPPLED);
    let skip = Math.floor(((tries * 0.618034) % 1) * still);
    const tried = held;
    yield* inSlices(count, (index, end) => {
      for (; index < end; index++) {
        if (index !== tried && odometer[index] === 0 && skip-- === 0) held = index;
      }
    });
  }
}

/** A straight line from any cell meets a sink within this many steps, or one line and a turn. */
function reachOf({ shape: [rows, cols], wrapsRows, wrapsCols }: Domain): number {
  if (wrapsRows) return rows + cols;
  return wrapsCols ? rows : Math.min(rows, cols);
}

/** The stable pile, and the odometer if `counted`. */
export function* settle(cells: Cells, domain: Domain, counted: boolean): Work<Settled> {
  if (!domain.hasSink) return yield* settleSinkless(cells, domain);
  // No cell topples more often than all the grains times its distance from a sink.
  const room = 2 ** ODOMETER_BITS / reachOf(domain);
  const grains = yield* total(cells);
  if (!Array.isArray(cells) && grains <= room) return yield* settleSand(cells, domain, counted);
  const bits = Math.max(1, Math.floor(Math.log2(room / (4 * cells.length))));
  return yield* settleDigits(
    cells,
    domain,
    counted,
    bits,
    Math.ceil(grains.toString(2).length / bits),
  );
}
