/** Reads the visitor's map, and writes any part of the plane back in its form. */
import { boxOf, boxUnion, growBox, reframe } from '@gridfall/grid-core';
import type { Box, Form, Grid, Job, Position } from '@gridfall/grid-core';
import type { Note } from '@gridfall/grid-core/formats';
import { Carrier, isRle, readRleJob, toMapCells, writeRleJob } from '@gridfall/sporifica';
import type { ReadMap, Region } from '@gridfall/sporifica';
import type { Input } from '../../input/input';
import { checkSize, readInput, SPACED, toInput } from '../../input/read';
import { cornerOf, indexIn, sameCell } from '../../stage/scene';
import type { Setup } from './setup';

/** `isPattern` marks Golly's RLE. */
export type GivenMap = ReadMap & {
  readonly notes?: readonly Note[];
  readonly isPattern?: boolean;
} & Pick<Input, 'wasMap'>;

const CLOSE: Form = { notation: 'map', spaced: false };

export function* readMap({ input, rule }: Setup): Job<GivenMap> {
  if (!input.text.trim()) return { grid: { shape: [1, 1], data: new Uint8Array(1) }, form: CLOSE };
  if (!isRle(input.text)) {
    const read = yield* readInput(input, { maps: true });
    return { ...read, wasMap: input.wasMap && read.form.notation === 'table' };
  }
  const pattern = yield* readRleJob(input.text, { rule });
  checkSize(pattern.grid.shape);
  return { ...pattern, isPattern: true };
}

/** Colours in the map's form: as its symbols if the rule has them, and else as numbers. */
export function inFormOf(map: GivenMap, colors: Grid<Uint8Array>, rule: string): [Grid, Form] {
  const form = (!map.wasMap && map.form) || CLOSE;
  if (form.notation !== 'map') return [colors, form];
  // Every rule reads . and # as its first two colours, unless it has symbols of its own.
  const symbols =
    toMapCells(colors, rule) ??
    (colors.data.every((color) => color < 2) && toMapCells(colors, 'LR'));
  return symbols ? [symbols, form] : [colors, SPACED];
}

export function toBox({ top, left, rows, cols }: Region): Box {
  return { top: Number(top), left: Number(left), rows: Number(rows), cols: Number(cols) };
}

/**
 * The map of a carrier at its start, with `cells` in `color`, and the start moved to `start`.
 * It grows on all sides alike, so that a carrier in its middle stays there.
 */
export function* editMap(
  map: GivenMap,
  before: Carrier,
  cells: readonly Position[],
  color: number,
  start: Position,
): Job<Input> {
  const old = toBox(before.mapBounds);
  const needed = [start, ...cells].map((cell) => boxOf([1, 1], cell)).reduce(boxUnion, old);
  const [above, aside] = [old.top - needed.top, old.left - needed.left];
  const box = growBox(
    old,
    Math.max(above, aside, needed.rows - old.rows - above, needed.cols - old.cols - aside),
  );
  checkSize([box.rows, box.cols]);
  const grid = reframe(before.window(old), cornerOf(old), box);
  for (const cell of cells) grid.data[indexIn(box, cell)] = color;
  const carrier: Position = [start[0] - box.top, start[1] - box.left];
  const { rule, heading, state } = before;
  const after = Carrier.start({ grid, carrier }, { rule: rule.name, heading, state });
  if (map.isPattern) return { text: yield* writeRleJob(after) };
  const inMiddle = sameCell(carrier, [box.rows >> 1, box.cols >> 1]);
  const [cellsInForm, form] = inFormOf(map, grid, rule.name);
  const wasMap = (form !== map.form && form.notation !== 'map') || undefined;
  if (inMiddle) return { ...toInput(cellsInForm, form), wasMap };
  const twoColors = form.notation === 'map' && !rule.symbols;
  return { text: (twoColors ? Carrier.start({ grid, carrier }) : after).show(), wasMap };
}
