import { boxOf, boxUnion, GridfallError, type Box } from '@gridfall/grid-core';
import type { Work } from '@gridfall/grid-core/internal';
import type { CompiledRule } from '../rule';
import type { Patch } from './patch';

/** Records kept for each side of the box. Two periods of a highway must fit. */
const KEPT_RECORDS = 2 ** 18;

/** A carrier and its plane, able to walk and nothing cleverer. Cells count from the start cell. */
export abstract class Walker {
  row = 0;
  col = 0;
  /** A direction in the table of neighbours. */
  heading = 0;
  state = 0;
  bursts = 0;
  infections = 0;
  /** The cells that the carrier has stood on. */
  box = boxOf([1, 1]);
  /** The cells of the map. Outside this and the box, the plane is clean. */
  mapBox = boxOf([1, 1]);
  /** For each side of the box, by its heading, the latest bursts at which it moved out. */
  readonly records: number[][] = [[], [], [], []];

  constructor(
    readonly rule: CompiledRule,
    /** The most mebibytes that the plane may take. */
    readonly maxMemory: number,
  ) {}

  get bounds(): Box {
    return boxUnion(this.box, this.mapBox);
  }

  /** Walks a slice. If memory runs out, the walker stays whole at an earlier burst. */
  abstract walk(bursts: number): void;
  abstract colorAt(row: number, col: number): number;
  /** Colours a cell that is clean. */
  abstract paint(row: number, col: number, color: number): void;
  /** Copies of the parts of the plane that are in use and touch a box. */
  abstract patches(within: Box): Iterable<Patch>;
  /** The cells of each colour from 1. */
  abstract census(): Work<number[]>;
  /** Lets the memory be reused. The walker must not be used again. */
  abstract release(): void;

  protected addRecord(side: number, burst: number): void {
    const records = this.records[side];
    if (records.push(burst) === 2 * KEPT_RECORDS) records.splice(0, KEPT_RECORDS);
  }

  protected checkMemory(bytes: number): void {
    if (bytes <= this.maxMemory * 2 ** 20) return;
    throw new GridfallError(
      'limit',
      `The plane outgrew its ${this.maxMemory} MiB. Raise the memory cap, or ask for fewer bursts.`,
    );
  }
}

/** Even a plain walker does this many bursts in a few milliseconds. */
const LONGEST_SLICE = 2 ** 19;

/** Walks until `walker.bursts` is `end`. Slices start short, so that the kernel is optimised early. */
export function* walkTo(walker: Walker, end: number): Work<void> {
  while (walker.bursts < end) {
    walker.walk(Math.min(end - walker.bursts, walker.bursts + 4096, LONGEST_SLICE));
    yield;
  }
}
