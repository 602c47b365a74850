import { batchJob, runJob } from '@gridfall/grid-core';
import type { Batch, BatchRecipe, Job, Position, Shape, Tally } from '@gridfall/grid-core';
import { argument, jobIn, option, packCells, unpackCells } from '@gridfall/grid-core/internal';
import { AVALANCHES_KEYS, optionsOf } from '../option-keys';
import { blockJob, type Avalanche } from './block';
import { summarizeMeasure, type Distribution } from './distribution';
import { listLiveCells, readCount, resolveSetting } from './options';
import type { AvalancheModel, DropOptions, Setting } from './options';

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

const COMMAND = 'sandpile avalanches';

/** What checkpoints and shards store of the options. */
interface AvalanchesJob extends AvalanchesOptions {
  readonly shape: Shape;
  /** A bit a cell, as `packCells` writes them. A live cell is 1. */
  readonly mask?: string;
}

/** The block is stored as chosen, so that a checkpoint does not rest on the default. */
function jobOf(setting: Setting, options: AvalanchesOptions, block: number): AvalanchesJob {
  const { domain, model, seed, at } = setting;
  const { shape, live, liveCount, topology } = domain;
  const mask =
    options.mask === undefined
      ? undefined
      : packCells(live ?? new Uint8Array(liveCount).fill(1), 1);
  return { shape, drops: options.drops, model, seed, at, topology, block, mask };
}

/**
 * Makes a batch of this package again. `@gridfall/node` calls this in its threads, and to merge.
 *
 * @throws `bad-file` for a recipe of another package.
 */
export function openBatch(recipe: BatchRecipe): Batch<unknown, unknown> {
  const { shape, mask, ...options } = jobIn(recipe, COMMAND) as AvalanchesJob;
  const cells = mask && unpackCells(mask, 1, shape[0] * shape[1]);
  return avalanchesBatch(shape, { ...options, mask: cells });
}

/**
 * `avalanches` as blocks that can be run in any order, on any thread or machine.
 *
 * @param shape - `[rows, cols]`.
 * @throws As `avalanches` does.
 * @example
 * await runBatch(avalanchesBatch([64, 64], { drops: 1e7 }), { checkpoint: 'rain.ckpt' });
 */
export function avalanchesBatch(shape: Shape, options: AvalanchesOptions): AvalanchesBatch {
  options = optionsOf('avalanches', options, AVALANCHES_KEYS);
  const setting = resolveSetting(shape, options);
  const drops = readCount(option(options, 'drops'), 1, MAX_DROPS);
  const usual = Math.min(Math.ceil(drops / 20), 100_000);
  const block = Math.min(drops, readCount(option(options, 'block').or(usual), 1, MAX_BLOCK));
  const units = Math.ceil(drops / block);
  const liveCells = listLiveCells(setting.domain);
  return {
    units,
    block,
    recipe: {
      module: '@gridfall/sandpile',
      command: COMMAND,
      job: jobOf(setting, { ...options, drops }, block),
    },
    csv: {
      header: 'drop,row,col,size,area,duration',
      line: ({ drop, row, col, size, area, duration }) =>
        `${drop},${row},${col},${size},${area},${duration}`,
    },
    runUnit(index, tally, onRow) {
      index = readCount(argument('unit', index), 0, units - 1);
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

/**
 * Drops grains on stationary piles, and measures the avalanches in constant memory.
 *
 * @param shape - `[rows, cols]`.
 * @param options - `drops` is needed.
 * @throws `bad-option`; `never-settles` on a torus with no sink; `limit` past 4096×4096 cells, or
 * Manna's 2048×2048.
 * @example
 * avalanches([32, 32], { drops: 1e5, seed: 1 }).meanSize;
 */
export function avalanches(shape: Shape, options: AvalanchesOptions): AvalanchesRecord {
  return runJob(avalanchesJob(shape, options));
}
