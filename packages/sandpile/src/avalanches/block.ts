/** One block of drops: a fresh stationary pile, given its grains some at a time, with a census between. */
import { addToTally, mapProgress, Random } from '@gridfall/grid-core';
import type { Job, Progress, Tally } from '@gridfall/grid-core';
import { inRows, type Work } from '@gridfall/grid-core/internal';
import type { Domain } from '../domain/domain';
import { BlockSums, countBlock, MEASURES } from './distribution';
import { MAX_DROPS_A_CALL, type DrivenPile } from './driven-pile';
import { chooseCells, type Setting } from './options';
import { stationaryPile } from './stationary';

/** What one grain did. */
export interface Avalanche {
  /** The grain's number in the run, from 0. */
  readonly drop: number;
  readonly row: number;
  readonly col: number;
  /** Topplings. */
  readonly size: number;
  /** Distinct cells that toppled. */
  readonly area: number;
  /** Parallel steps, in each of which every unstable cell topples once. */
  readonly duration: number;
}

export interface Block {
  readonly setting: Setting;
  readonly liveCells: Int32Array | undefined;
  readonly index: number;
  readonly firstDrop: number;
  readonly drops: number;
}

/** The avalanches of grains of which the first has the number `firstDrop`. */
export function listAvalanches(
  cells: Int32Array,
  outcomes: Float64Array,
  cols: number,
  firstDrop: number,
): Avalanche[] {
  return Array.from(cells, (cell, index) => ({
    drop: firstDrop + index,
    row: Math.floor(cell / cols),
    col: cell % cols,
    size: outcomes[3 * index],
    area: outcomes[3 * index + 1],
    duration: outcomes[3 * index + 2],
  }));
}

/** Counts heights in the middle half of the rows and columns; under a mask, in every live cell. */
function takeCensus(
  pile: DrivenPile,
  { shape: [rows, cols], live }: Domain,
  census: number[],
): Work<void> {
  const [top, left] = live ? [0, 0] : [rows >> 2, cols >> 2];
  return inRows(rows - 2 * top, cols - 2 * left, (row, from, to) => {
    const start = (top + row) * cols + left;
    for (let cell = start + from; cell < start + to; cell++) {
      if (!live || live[cell]) census[pile.heightAt(cell)]++;
    }
  });
}

function addOutcomes(sums: BlockSums[], outcomes: Float64Array, count: number): void {
  for (let measure = 0; measure < 3; measure++) {
    for (let drop = 0; drop < count; drop++) sums[measure].add(outcomes[3 * drop + measure]);
  }
}

/** Adds nothing to the tally until the block is whole. */
export function* blockJob(block: Block, tally: Tally, onRow?: (row: Avalanche) => void): Job<void> {
  const { setting, index, drops } = block;
  const { domain, seed } = setting;
  const progressAt = (done: number): Progress => ({ done, total: drops, unit: 'drops' });
  const pile = yield* mapProgress(stationaryPile(setting, new Random(seed, 2 * index)), () =>
    progressAt(0),
  );
  const aim = new Random(seed, 2 * index + 1);
  const sums = MEASURES.map(() => new BlockSums());
  const census = [0, 0, 0, 0];
  // A census then costs a drop no more than a few cells.
  const callsPerCensus = Math.ceil(domain.liveCount / (8 * MAX_DROPS_A_CALL));
  const dropsACall = Math.min(MAX_DROPS_A_CALL, Math.max(16, domain.liveCount >> 3));
  const places = new Int32Array(dropsACall);
  const outcomes = new Float64Array(3 * dropsACall);

  for (let done = 0, call = 0; done < drops; call++) {
    const progress = (): Progress => progressAt(done);
    if (call % callsPerCensus === 0) {
      yield* mapProgress(takeCensus(pile, domain, census), progress);
    }
    const cells = places.subarray(0, drops - done);
    chooseCells(cells, setting, block.liveCells, aim);
    yield* mapProgress(pile.rain(cells, outcomes), progress);
    addOutcomes(sums, outcomes, cells.length);
    if (onRow) {
      const rows = listAvalanches(cells, outcomes, domain.shape[1], block.firstDrop + done);
      for (const row of rows) onRow(row);
    }
    yield progressAt((done += cells.length));
  }

  pile.release();
  MEASURES.forEach((measure, at) => sums[at].addTo(tally, measure));
  census.forEach((count, height) => addToTally(tally, `height ${height}`, count));
  countBlock(tally, drops);
}
