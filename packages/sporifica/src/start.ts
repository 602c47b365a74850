/** From a caller's map and options to a walker on its first cell. */
import {
  boxOf,
  GridfallError,
  MAP_SYMBOLS,
  type GridInput,
  type Position,
} from '@gridfall/grid-core';
import {
  argument,
  checkShape,
  HEADINGS,
  openGrid,
  option,
  parseText,
} from '@gridfall/grid-core/internal';
import type { Work } from '@gridfall/grid-core/internal';
import { badOption, readMaxMemory } from './options';
import type { CarrierOptions, MapInput, ReadMap } from './options';
import { compileRule, type CompiledRule } from './rule';
import { createWalker } from './walker/block-walker';
import type { Walker } from './walker/walker';

export interface Start {
  readonly map: ReadMap;
  readonly rule: CompiledRule;
  readonly cell: Position;
  readonly heading: number;
  readonly state: number;
  readonly maxMemory: number;
}

const FARTHEST_START = 2 ** 28;

function openMap(input: MapInput | readonly string[], options: CarrierOptions): ReadMap {
  if (input === null) return { grid: { shape: [1, 1], data: new Uint8Array(1) } };
  if (typeof input === 'string') return parseText(input, options);
  if (Array.isArray(input) && input.every((row) => typeof row === 'string') && input.length > 0) {
    return parseText(input.join('\n'), options);
  }
  if (typeof input !== 'object' || !('grid' in input)) return openGrid(input as GridInput, options);
  const { shape, data } = Object(input.grid) as Partial<ReadMap['grid']>;
  checkShape(shape);
  // A reader's bytes need neither checking nor copying, and a large map would take seconds.
  const sound = data instanceof Uint8Array && data.length === shape[0] * shape[1];
  return sound ? input : { ...input, grid: openGrid(input.grid).grid };
}

function chooseRule({ part, rule }: CarrierOptions, map: ReadMap): CompiledRule {
  if (part === undefined) return compileRule(rule ?? map.rule ?? 'part1');
  if (rule !== undefined) badOption('Give a part or a rule, not both.');
  return compileRule(`part${argument('part', part).whole(1, 2)}`);
}

export function openStart(input: MapInput | readonly string[], options: CarrierOptions): Start {
  const map = openMap(input, options);
  const rule = chooseRule(options, map);
  const [rows, cols] = map.grid.shape;
  const cell = options.start ?? map.carrier ?? [rows >> 1, cols >> 1];
  const coordinate = (name: string, value: unknown): number =>
    argument(`start ${name}`, value).whole(-FARTHEST_START, FARTHEST_START);
  const heading = option(options, 'heading')
    .or(map.heading ?? 'up')
    .choice(HEADINGS);
  return {
    map,
    rule,
    cell: [coordinate('row', cell[0]), coordinate('column', cell[1])],
    heading: HEADINGS.indexOf(heading),
    state: option(options, 'state')
      .or(map.state ?? 0)
      .whole(0, rule.states - 1),
    maxMemory: readMaxMemory(options),
  };
}

function foreignCell({ map, rule }: Start, index: number): GridfallError {
  const cols = map.grid.shape[1];
  const [row, col] = [Math.floor(index / cols), index % cols];
  const cell = map.grid.data[index];
  const place = map.placeOf?.(row, col);
  const symbols = rule.colors > 1 ? '"." and "#"' : '"."';
  const reason =
    map.form?.notation === 'map'
      ? `This rule has no "${MAP_SYMBOLS[Number(cell)]}". Use only ${symbols}, or part 2's rule.`
      : `This rule has no colour ${cell}. Use 0 to ${rule.colors - 1}, or a longer rule.`;
  const where = place ? '' : `Row ${row}, column ${col}: `;
  return new GridfallError('bad-cell', where + reason, place);
}

/** Lays the map out. The same start can be used again, to replay a walk. */
export function* startWalker(start: Start): Work<Walker> {
  const { map, rule, cell } = start;
  const { shape, data } = map.grid;
  const [top, left] = [0 - cell[0], 0 - cell[1]];
  const symbolic = map.form?.notation === 'map' && rule.symbols !== MAP_SYMBOLS;
  const walker = createWalker(rule, start.maxMemory);
  walker.heading = start.heading;
  walker.state = start.state;
  walker.mapBox = boxOf(shape, [top, left]);
  for (let index = 0; index < data.length; index++) {
    if (index % 2 ** 18 === 0) yield;
    if (!data[index]) continue;
    const value = Number(data[index]);
    const color = !symbolic ? value : MAP_SYMBOLS[value] === '#' ? 1 : Infinity;
    if (color >= rule.colors) throw foreignCell(start, index);
    walker.paint(top + Math.floor(index / shape[1]), left + (index % shape[1]), color);
  }
  return walker;
}
