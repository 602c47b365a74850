/** A carrier's logical state. It names no block or address, so any engine can take it up. */
import { boxContains, GridfallError, isGridfallError } from '@gridfall/grid-core';
import {
  Field,
  HEADINGS,
  isRecord,
  jsonField,
  packCells,
  unpackCells,
} from '@gridfall/grid-core/internal';
import type { Work } from '@gridfall/grid-core/internal';
import { LONGEST_PERIOD, prove } from '../highway/proof';
import { readWalk, type Heading } from '../options';
import { compileRule, type Rule } from '../rule';
import { createWalker } from '../walker/block-walker';
import { JumpingWalker } from '../walker/jumping-walker';
import type { Patch } from '../walker/patch';
import { boxOfSides, sidesOf } from '../walker/sides';
import type { Walker } from '../walker/walker';

/**
 * Plain data, fit for `structuredClone` and `postMessage`. Later releases restore it. `JSON.stringify`
 * takes it as it is given; a copy has only a bare bigint, so restore that and stringify the carrier.
 */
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

export function* takeSnapshot({ walker, repeat, laps }: JumpingWalker): Work<CarrierSnapshot> {
  const patches = [];
  for (const patch of walker.patches(walker.bounds)) {
    if (!isClean(patch)) patches.push(patch);
    yield;
  }
  const snapshot: CarrierSnapshot = {
    version: 1,
    rule: walker.rule.name,
    walked: walker.bursts,
    infections: walker.infections,
    position: [walker.row, walker.col],
    heading: HEADINGS[walker.heading],
    state: walker.state,
    visited: sidesOf(walker.box),
    map: sidesOf(walker.mapBox),
    patches,
    period: repeat?.period ?? 0,
    laps,
  };
  // Only the bigint is changed, since callers' own replacers expect the cells as bytes. The method is
  // not enumerable, so that clones and comparisons pass over it.
  const toJSON = (): object => ({ ...snapshot, laps: String(laps) });
  return Object.defineProperty(snapshot, 'toJSON', { value: toJSON });
}

/** A carrier as compact JSON. The other fields are for `Carrier.restore` to read. */
export interface SavedCarrier {
  readonly format: 'gridfall-carrier';
  readonly version: 1;
}

const LARGEST_PATCH = 1024;

/** The fewest of 1, 2, 4 and 8 bits that hold a colour. */
function bitsFor({ colors }: Rule): number {
  return [1, 2, 4].find((bits) => colors <= 2 ** bits) ?? 8;
}

/** Cells are packed as base64, in which four characters that repeat N times become `abcd*N;`. */
export function toSaved(snapshot: CarrierSnapshot): SavedCarrier {
  const bits = bitsFor(compileRule(snapshot.rule));
  const patches = snapshot.patches.map(({ cells, ...square }) => ({
    ...square,
    cells: packCells(cells, bits).replace(
      /(....)\1{2,}/g,
      (run, unit: string) => `${unit}*${run.length / 4};`,
    ),
  }));
  const fields = { ...snapshot, patches, laps: String(snapshot.laps) };
  return { format: 'gridfall-carrier', ...fields };
}

function readCells(field: Field, count: number, rule: Rule): ArrayLike<number> {
  const { value } = field;
  if (ArrayBuffer.isView(value)) return value as Uint8Array;
  // This is how JSON writes a typed array.
  if (isRecord(value)) return Object.values(value) as number[];
  const text = field.text('bytes');
  let room = count;
  const expand = (_: string, unit: string, times: string): string =>
    (room -= Number(times)) < 0 ? '!' : unit.repeat(Number(times));
  try {
    return unpackCells(text.replace(/(....)\*(\d+);/g, expand), bitsFor(rule), count);
  } catch {
    field.fail('These are not packed cells.');
  }
}

function readCoordinate(field: Field): number {
  return field.whole(-(2 ** 29), 2 ** 29);
}

function readCoordinates(field: Field, count: number): number[] {
  return field.items(`a list of ${count} numbers`, count, count).map(readCoordinate);
}

function paintPatch(walker: Walker, patch: Field): void {
  const [top, left] = [patch.get('top'), patch.get('left')].map(readCoordinate);
  const side = patch.get('side').whole(1, LARGEST_PATCH);
  const cells = readCells(patch.get('cells'), side * side, walker.rule);
  if (cells.length !== side * side) patch.fail('It is cut short.');
  for (let index = 0; index < cells.length; index++) {
    const color = cells[index];
    if (!color) continue;
    const row = top + Math.floor(index / side);
    const col = left + (index % side);
    const isKnown = boxContains(walker.box, row, col) || boxContains(walker.mapBox, row, col);
    if (!isKnown || walker.colorAt(row, col)) patch.fail('It is out of place.');
    if (color !== (color & 0xff) || color >= walker.rule.colors)
      patch.fail(`The rule has no colour ${color}.`);
    walker.paint(row, col, color);
  }
}

function* restoreFields(root: Field, maxMemory: number): Work<JumpingWalker> {
  const walker = createWalker(compileRule(root.get('rule').text()), maxMemory);
  walker.bursts = readWalk(root.get('walked'));
  walker.infections = root.get('infections').whole(0, walker.bursts);
  [walker.row, walker.col] = readCoordinates(root.get('position'), 2);
  walker.heading = HEADINGS.indexOf(root.get('heading').choice(HEADINGS));
  walker.state = root.get('state').whole(0, walker.rule.states - 1);
  walker.box = boxOfSides(readCoordinates(root.get('visited'), 4));
  walker.mapBox = boxOfSides(readCoordinates(root.get('map'), 4));
  if (!boxContains(walker.box, walker.row, walker.col)) root.fail('The carrier is out of place.');
  // A proof follows rays across this box, so a false one could hold it up for hours.
  if (walker.box.rows + walker.box.cols - 2 > walker.bursts)
    root.fail('Its trail is longer than its walk.');
  for (const patch of root.get('patches').items('a list of patches')) {
    paintPatch(walker, patch);
    yield;
  }
  const jumper = new JumpingWalker(walker);
  const period = root.get('period').whole(0, LONGEST_PERIOD);
  const laps = root.get('laps');
  jumper.laps =
    typeof laps.value === 'string' && /^\d+$/.test(laps.value) ? BigInt(laps.value) : laps.bigint();
  // The period is proved again: a stored claim is no proof.
  if (period) jumper.repeat = yield* prove(walker, period);
  if (!jumper.repeat && (period || jumper.laps)) root.fail('Its period does not hold.');
  return jumper;
}

/** Takes a snapshot, or the JSON of a snapshot or a carrier, as text or parsed. */
export function* restoreSnapshot(snapshot: unknown, maxMemory: number): Work<JumpingWalker> {
  try {
    const root = jsonField(snapshot, 'snapshot', 'bad-file');
    if (root.get('version').value === 1) return yield* restoreFields(root, maxMemory);
  } catch (error) {
    if (!isGridfallError(error) || error.code === 'limit') throw error;
    throw new GridfallError('bad-file', `The snapshot is damaged. ${error.reason}`);
  }
  throw new GridfallError('bad-file', 'This is no carrier snapshot, or is from a later release.');
}
