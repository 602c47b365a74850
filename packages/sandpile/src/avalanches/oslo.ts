/** One grain on the steepest stable pile leaves Oslo's exactly stationary (Dhar, 2004), so nothing is spent on warming up. */
import { addToTally, batchJob, runJob, type Batch } from '@gridfall/grid-core';
import { argument, inSlices } from '@gridfall/grid-core/internal';
import { makeBatch, readCount, sharesOf, type BlockOptions, type Statistics } from './batch';
import type { Rainfall } from './block';
import type { Avalanche } from './options';
import { OsloPile } from './oslo-pile';

export interface OsloOptions extends BlockOptions {
  /** 0 unless given. */
  readonly seed?: number;
}

export interface OsloRecord extends Statistics {
  readonly shape: readonly [rows: 1, length: number];
  readonly lattice: 'line';
  readonly model: 'oslo';
  readonly seed: number;
  /** The mean height of the first column, which is the sum of all slopes. */
  readonly meanHeight: number;
  /** The shares of the slopes 0, 1 and 2, over all sites. */
  readonly heightShares: number[];
}

/** A block's first pile takes about a tenth of length³ topplings. */
const LONGEST = 8192;

/** `osloAvalanches` as blocks that can be run in any order, on any thread or machine. */
export function osloAvalanchesBatch(
  length: number,
  options: OsloOptions,
): Batch<OsloRecord, Avalanche> {
  const seed = argument('options', options)
    .only(['drops', 'block', 'seed'])
    .get('seed')
    .or(0)
    .whole(0);
  length = readCount(argument('length', length), 1, LONGEST);
  const rainfall: Rainfall<Avalanche> = {
    seed,
    liveCount: length,
    target: 0,
    *stationary(random) {
      const pile = new OsloPile(length, random);
      yield* pile.rain(new Int32Array(1), new Float64Array(3));
      return pile;
    },
    *takeCensus(pile, census) {
      const counts = [0, 0, 0];
      yield* inSlices(length, (site, end) => {
        for (; site < end; site++) counts[pile.heightAt(site)]++;
      });
      counts.forEach((count, slope) => addToTally(census, `height ${slope}`, count));
    },
    rowOf: (_, { drop, size, area, duration }) => ({ drop, row: 0, col: 0, size, area, duration }),
  };
  return makeBatch(rainfall, options, {
    jobOf: (drops, block) => ({ shape: [1, length], model: 'oslo', drops, block, seed }),
    csv: { header: 'drop,row,col,size,area,duration', line: (row) => Object.values(row).join() },
    summarize({ size, area, duration, ...counts }, sumOf) {
      const heightShares = sharesOf(3, sumOf);
      const meanHeight = length * (heightShares[1] + 2 * heightShares[2]);
      return {
        shape: [1, length],
        lattice: 'line',
        model: 'oslo',
        seed,
        ...counts,
        meanHeight,
        heightShares,
        size,
        area,
        duration,
      };
    },
  });
}

export function openOsloBatch(job: object): Batch<OsloRecord, Avalanche> {
  const { shape, drops, block, seed } = job as OsloOptions & Pick<OsloRecord, 'shape'>;
  return osloAvalanchesBatch(shape[1], { drops, block, seed });
}

/**
 * Drops grains on the first site of Oslo's rice pile, and measures the avalanches. A site topples when its
 * slope passes its threshold, which it then draws anew: 1 or 2.
 *
 * @throws `bad-option`; `limit` past a length of 8192.
 * @example
 * osloAvalanches(32, { drops: 1e5 }).meanHeight; // about 53.9
 */
export function osloAvalanches(length: number, options: OsloOptions): OsloRecord {
  return runJob(batchJob(osloAvalanchesBatch(length, options)));
}
