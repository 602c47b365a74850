/** A carrier's logical state. It names no block or address, so any engine can take it up. */
import { GridfallError, isGridfallError } from '@gridfall/grid-core';
import { LONGEST_PERIOD, prove } from './highway/proof';
import { Journey } from './journey';
import { badOption, checkBursts, checkWalk, checkWhole, HEADINGS, type Heading } from './options';
import { compileRule } from './rule';
import { createWalker } from './walker/block-walker';
import { touches, type Box, type Patch, type Task, type Walker } from './walker/walker';

/** Plain data, fit for `structuredClone` and `postMessage`. Later releases will restore it. */
export interface CarrierSnapshot {
  readonly version: 1;
  readonly rule: string;
  /** These fields, down to the patches, stand as they were before any jumped laps. */
  readonly walked: number;
  readonly infections: number;
  readonly position: readonly [row: number, col: number];
  readonly heading: Heading;
  readonly state: number;
  /** The top, right, bottom and left cells of those visited, and of the map. */
  readonly visited: readonly number[];
  readonly map: readonly number[];
  /** Squares of colours, row by row. The rest of the plane is clean. */
  readonly patches: readonly {
    readonly top: number;
    readonly left: number;
    readonly side: number;
    readonly cells: Uint8Array;
  }[];
  /** The proved period, or 0, and the laps of it that were jumped. */
  readonly period: number;
  readonly laps: bigint;
}

function isClean({ cells }: Patch): boolean {
  const words = new Int32Array(cells.buffer, cells.byteOffset, cells.length / 4);
  let index = 0;
  while (index < words.length && !words[index]) index++;
  return index === words.length;
}

export function* takeSnapshot({ walker, repeat, laps }: Journey): Task<CarrierSnapshot> {
  const patches = [];
  for (const patch of walker.patches(walker.bounds)) {
    if (!isClean(patch)) patches.push(patch);
    yield;
  }
  return {
    version: 1,
    rule: walker.rule.name,
    walked: walker.bursts,
    infections: walker.infections,
    position: [walker.row, walker.col],
    heading: HEADINGS[walker.heading],
    state: walker.state,
    visited: [...walker.box],
    map: [...walker.mapBox],
    patches,
    period: repeat?.period ?? 0,
    laps,
  };
}

function coordinates(name: string, list: unknown, count: number): number[] {
  if (!Array.isArray(list) || list.length !== count) badOption(`Its ${name} is missing.`);
  return list.map((value) => checkWhole(name, value, -(2 ** 29), 2 ** 29));
}

function paintPatch(walker: Walker, patch: Patch): void {
  const { side, cells, ...corner } = Object(patch) as Patch;
  const [top, left] = coordinates('corner of a patch', [corner.top, corner.left], 2);
  checkWhole('side of a patch', side, 1, 1024);
  if (!ArrayBuffer.isView(cells) || cells.length !== side * side)
    badOption('A patch is cut short.');
  for (let index = 0; index < cells.length; index++) {
    if (!cells[index]) continue;
    const row = top + Math.floor(index / side);
    const col = left + (index % side);
    const isKnown = touches(walker.box, row, col) || touches(walker.mapBox, row, col);
    if (!isKnown || walker.colorAt(row, col)) badOption('A patch is out of place.');
    walker.paint(row, col, checkWhole('colour', cells[index], 1, walker.rule.colors - 1));
  }
}

function* restoreFields(snapshot: CarrierSnapshot, maxMemory: number): Task<Journey> {
  const walker = createWalker(compileRule(snapshot.rule), maxMemory);
  walker.bursts = checkWalk('bursts', snapshot.walked);
  walker.infections = checkWhole('infections', snapshot.infections, 0, walker.bursts);
  [walker.row, walker.col] = coordinates('position', snapshot.position, 2);
  walker.heading = checkWhole('heading', HEADINGS.indexOf(snapshot.heading), 0, 3);
  walker.state = checkWhole('state', snapshot.state, 0, walker.rule.states - 1);
  walker.box = coordinates('visited box', snapshot.visited, 4) as Box;
  walker.mapBox = coordinates('map box', snapshot.map, 4) as Box;
  if (!touches(walker.box, walker.row, walker.col)) badOption('The carrier is out of place.');
  // A proof follows rays across this box, so a false one could hold it up for hours.
  const [top, right, bottom, left] = walker.box;
  if (bottom - top + right - left > walker.bursts) badOption('Its trail is longer than its walk.');
  const patches: unknown = snapshot.patches;
  if (!Array.isArray(patches)) badOption('Its cells are missing.');
  for (const patch of snapshot.patches) {
    paintPatch(walker, patch);
    yield;
  }
  const journey = new Journey(walker);
  const period = checkWhole('period', snapshot.period, 0, LONGEST_PERIOD);
  journey.laps = checkBursts(snapshot.laps);
  // The period is proved again: a stored claim is no proof.
  if (period) journey.repeat = yield* prove(walker, period);
  if (!journey.repeat && (period || journey.laps)) badOption('Its period does not hold.');
  return journey;
}

export function* restoreSnapshot(snapshot: CarrierSnapshot, maxMemory: number): Task<Journey> {
  if ((Object(snapshot) as { version?: unknown }).version !== 1) {
    throw new GridfallError('bad-file', 'This is no carrier snapshot, or is from a later release.');
  }
  try {
    return yield* restoreFields(snapshot, maxMemory);
  } catch (error) {
    if (!isGridfallError(error) || error.code === 'limit') throw error;
    throw new GridfallError('bad-file', `The snapshot is damaged. ${error.reason}`);
  }
}
