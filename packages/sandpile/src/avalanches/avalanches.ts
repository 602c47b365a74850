import {
  batchJob,
  runJob,
  type Batch,
  type Job,
  type Position,
  type Shape,
  type Tally,
} from '@gridfall/grid-core';
import { blockJob, type Avalanche } from './block';
import { summarizeMeasure, type Distribution } from './distribution';
import {
  checkCount,
  listLiveCells,
  resolveSetting,
  type AvalancheModel,
  type DropOptions,
  type Setting,
} from './options';

export interface AvalanchesOptions extends DropOptions {
  /** How many grains to drop. */
  readonly drops: number;
  /** Drops a block. Unless given, a twentieth of the drops, and at most 100,000. */
  readonly block?: number;
}

export interface AvalanchesRecord {
  readonly shape: Shape;
  readonly model: AvalancheModel;
  readonly seed: number;
  /** Left out when the grains fell at random. */
  readonly at?: Position;
  readonly drops: number;
  /** Drops a block. The last block may have fewer. */
  readonly block: number;
  readonly blocks: number;
  /** Mean topplings a drop, counting drops that topple nothing. */
  readonly meanSize: number;
  /**
   * The share of each stable height, in the middle half of the rows and columns. Under a mask it
   * is taken over all live cells.
   */
  readonly heightShares: number[];
  readonly size: Distribution;
  readonly area: Distribution;
  readonly duration: Distribution;
}

/** A unit is a block of drops, and a row is one drop. */
export interface AvalanchesBatch extends Batch<AvalanchesRecord, Avalanche> {
  /** Drops a block, as given or chosen. */
  readonly block: number;
}

const MAX_DROPS = 1e15;
/** Manna's kernel numbers a block's drops in 32 bits. */
const MAX_BLOCK = 1e9;

function summarize(tally: Tally, setting: Setting, block: number): AvalanchesRecord {
  const { domain, model, seed, at } = setting;
  const get = (name: string): number => Number(tally.get(name) ?? 0n);
  const census = (model === 'manna' ? [0, 1] : [0, 1, 2, 3]).map((height) =>
    get(`height ${height}`),
  );
  const counted = census.reduce((sum, count) => sum + count);
  const size = summarizeMeasure(tally, 'size');
  return {
    shape: domain.shape,
    model,
    seed,
    ...(at && { at }),
    drops: get('drops'),
    block,
    blocks: get('blocks'),
    meanSize: size.moments[0],
    heightShares: census.map((count) => count / counted),
    size,
    area: summarizeMeasure(tally, 'area'),
    duration: summarizeMeasure(tally, 'duration'),
  };
}

/** `avalanches` as blocks that can be run in any order, on any thread or machine. */
export function avalanchesBatch(shape: Shape, options: AvalanchesOptions): AvalanchesBatch {
  const setting = resolveSetting(shape, options);
  const { drops = 0, block: asked } = (options as Partial<AvalanchesOptions> | undefined) ?? {};
  checkCount('number of drops', drops, 1, MAX_DROPS);
  if (asked !== undefined) checkCount('number of drops in a block', asked, 1, MAX_BLOCK);
  const block = Math.min(drops, asked ?? Math.min(Math.ceil(drops / 20), 100_000));
  const units = Math.ceil(drops / block);
  const liveCells = listLiveCells(setting.domain);
  return {
    units,
    block,
    runUnit(index, tally, onRow) {
      checkCount('number of the block', index, 0, units - 1);
      const firstDrop = index * block;
      const length = Math.min(block, drops - firstDrop);
      return blockJob({ setting, liveCells, index, firstDrop, drops: length }, tally, onRow);
    },
    summarize: (tally) => summarize(tally, setting, block),
  };
}

/** `avalanches` as a job that reports its progress and can be dropped. */
export function avalanchesJob(shape: Shape, options: AvalanchesOptions): Job<AvalanchesRecord> {
  return batchJob(avalanchesBatch(shape, options));
}

/** Drops grains on stationary piles, and measures the avalanches in constant memory. */
export function avalanches(shape: Shape, options: AvalanchesOptions): AvalanchesRecord {
  return runJob(avalanchesJob(shape, options));
}
