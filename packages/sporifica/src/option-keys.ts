/** The options that each entry takes, so that a wrong one is not passed over in silence. */
import type { StrictOption } from '@gridfall/grid-core';
import { HEADINGS, readOptions, type KeysOf } from '@gridfall/grid-core/internal';
import { badOption } from './options';
import { ANT_LATTICES } from './rule/geometry';

export const RLE_KEYS = { rule: 1 } as const;
export const RESTORE_KEYS = { maxMemory: 1 } as const;
export const CARRIER_KEYS = {
  ...RLE_KEYS,
  ...RESTORE_KEYS,
  part: 1,
  start: 1,
  heading: HEADINGS,
  state: 1,
  shape: 1,
} as const;
export const LIMIT_KEYS = { maxBursts: 1, searchBursts: 1, jump: 1 } as const;
export const WORLD_KEYS = {
  ...CARRIER_KEYS,
  lattice: ANT_LATTICES,
  board: 1,
  topology: ['torus', 'rectangle'],
  ants: 1,
  meetings: 1,
} as const;
export const HIGHWAY_KEYS = { ...WORLD_KEYS, bursts: 1, onset: 1 } as const;
export const COUNT_KEYS = { ...CARRIER_KEYS, bursts: 1, ...LIMIT_KEYS } as const;
export const STEP_KEYS = { ...COUNT_KEYS, every: 1 } as const;
export const SCAN_KEYS = {
  ...RESTORE_KEYS,
  colors: 1,
  rules: 1,
  bursts: 1,
  sample: 1,
  seed: 1,
  onThumbnail: 1,
  lattice: ANT_LATTICES,
  states: 1,
  growth: 1,
  halting: 1,
} as const;
const ALL_KEYS = { ...STEP_KEYS, ...SCAN_KEYS, ...HIGHWAY_KEYS };

export function optionsOf<Options extends StrictOption>(
  entry: string,
  options: Options | undefined,
  keys: KeysOf<Options>,
): Options {
  // `grid` is the command line's word for a lattice. With any other value it is the caller's own.
  const { grid } = Object(options) as { grid?: unknown };
  const siblings = grid === 'hex' || grid === 'tri' ? { ...ALL_KEYS, grid } : ALL_KEYS;
  return readOptions(entry, options, keys, siblings);
}

/** The same for an entry that has always refused options that are no object. */
export function walkOptionsOf<Options extends StrictOption>(
  entry: string,
  options: Options,
  keys: KeysOf<Options>,
): Options {
  if (Object(options) !== options) badOption('The options are an object, such as { part: 2 }.');
  return optionsOf(entry, options, keys);
}
