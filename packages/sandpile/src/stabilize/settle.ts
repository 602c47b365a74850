/** Stabilizes checked cells on a finite domain, whatever their size. */
import type { Cells } from '@gridfall/grid-core';
import { inSlices, within, type Work } from '@gridfall/grid-core/internal';
import type { Domain } from '../domain/domain';
import { solve, type Settled, type SolveOptions } from '../solver/solve';
import { settleSinkless } from './sinkless';
import { total } from './totals';

/** The solver adds a few odometers in doubles, so each must stay below this power of two. */
const ODOMETER_BITS = 48;
const BIGINT_SLICE = 4096;

type SettleOptions = Pick<SolveOptions, 'withOdometer'>;

/**
 * Takes huge cells a digit at a time from the top. Whatever topples a pile may be done 2^bits times
 * to 2^bits copies of it, so only the stable remainder carries on to the next digit.
 */
function* settleDigits(
  cells: Cells,
  domain: Domain,
  options: SettleOptions,
  bits: number,
  digits: number,
): Work<Settled> {
  const count = cells.length;
  const odometer = new Array<bigint>(options.withOdometer ? count : 0).fill(0n);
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
    const round = yield* within(done / digits, (done + 1) / digits, solve(sand, domain, options));
    heights = round.heights;
    const addUp = (index: number, end: number): void => {
      for (; index < end; index++) odometer[index] += BigInt(round.odometer[index]) << shift;
    };
    yield* inSlices(odometer.length, addUp, BIGINT_SLICE);
  }
  return { heights, odometer };
}

/** A straight line from any cell meets a sink within this many steps, or one line and a turn. */
function reachOf({ shape: [rows, cols], wrapsRows, wrapsCols }: Domain): number {
  if (wrapsRows) return rows + cols;
  return wrapsCols ? rows : Math.min(rows, cols);
}

/** The stable pile, and the odometer if it is asked for. */
export function* settle(cells: Cells, domain: Domain, options: SettleOptions = {}): Work<Settled> {
  if (!domain.hasSink) return yield* settleSinkless(cells, domain);
  // No cell topples more often than all the grains times its distance from a sink.
  const room = 2 ** ODOMETER_BITS / reachOf(domain);
  const grains = yield* total(cells);
  if (!Array.isArray(cells) && grains <= room) return yield* solve(cells, domain, options);
  const bits = Math.max(1, Math.floor(Math.log2(room / (4 * cells.length))));
  return yield* settleDigits(
    cells,
    domain,
    options,
    bits,
    Math.ceil(grains.toString(2).length / bits),
  );
}
