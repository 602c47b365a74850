import { GridfallError } from '@gridfall/grid-core';
import type { CompiledRule } from '../rule';

/** Work that pauses often. The job that runs it adds the progress. */
export type Task<Result> = Generator<void, Result, void>;

/** Top row, right column, bottom row and left column, all inside: the order of the headings. */
export type Box = [top: number, right: number, bottom: number, left: number];

/** Headings are 0 up, 1 right, 2 down and 3 left. */
export interface Pose {
  row: number;
  col: number;
  heading: number;
  state: number;
}

/** A square of cells. */
export interface Patch {
  readonly top: number;
  readonly left: number;
  readonly side: number;
  readonly cells: Uint8Array;
}

/** Records kept for each side of the box. Two periods of a highway must fit. */
const KEPT_RECORDS = 2 ** 18;

/** A carrier and its plane, able to walk and nothing cleverer. Cells count from the start cell. */
export abstract class Walker implements Pose {
  row = 0;
  col = 0;
  heading = 0;
  state = 0;
  bursts = 0;
  infections = 0;
  /** The cells that the carrier has stood on. */
  box: Box = [0, 0, 0, 0];
  /** The cells of the map. Outside this and the box, the plane is clean. */
  mapBox: Box = [0, 0, 0, 0];
  /** For each side of the box, the latest bursts at which it moved out. */
  readonly records: number[][] = [[], [], [], []];

  constructor(
    readonly rule: CompiledRule,
    /** The most mebibytes that the plane may take. */
    readonly maxMemory: number,
  ) {}

  get bounds(): Box {
    return joinBoxes(this.box, this.mapBox);
  }

  /** Walks a slice. If memory runs out, the walker stays whole at an earlier burst. */
  abstract walk(bursts: number): void;
  abstract colorAt(row: number, col: number): number;
  /** Colours a cell that is clean. */
  abstract paint(row: number, col: number, color: number): void;
  /** Copies of the parts of the plane that are in use and touch a box. */
  abstract patches(within: Box): Iterable<Patch>;
  /** The cells of each colour from 1. */
  abstract census(): Task<number[]>;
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

/** These two have no branch, which a chaotic walk would mispredict half the time. */
export function rowStep(heading: number): number {
  return (heading - 1) & ((heading & 1) - 1);
}

export function colStep(heading: number): number {
  return (2 - heading) & -(heading & 1);
}

export function joinBoxes(one: Readonly<Box>, other: Readonly<Box>): Box {
  const { min, max } = Math;
  return [
    min(one[0], other[0]),
    max(one[1], other[1]),
    max(one[2], other[2]),
    min(one[3], other[3]),
  ];
}

export function touches(box: Readonly<Box>, top: number, left: number, side = 1): boolean {
  return top + side > box[0] && left <= box[1] && top <= box[2] && left + side > box[3];
}

export function poseOf({ row, col, heading, state }: Pose): Pose {
  return { row, col, heading, state };
}

/** Runs a task to its end at once. */
export function finish<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

/** Even a plain walker does this many bursts in a few milliseconds. */
const LONGEST_SLICE = 2 ** 19;

/** Walks until `walker.bursts` is `end`. Slices start short, so that the kernel is optimised early. */
export function* walkTo(walker: Walker, end: number): Task<void> {
  while (walker.bursts < end) {
    walker.walk(Math.min(end - walker.bursts, walker.bursts + 4096, LONGEST_SLICE));
    yield;
  }
}
