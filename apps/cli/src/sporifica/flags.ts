/** The flags of the sporifica commands. No engine is imported here, so that help starts quickly. */
import { InvalidArgumentError, Option } from 'commander';
import type { Position, Shape } from '@gridfall/grid-core';
import type { Heading } from '@gridfall/sporifica';
import { count, integer, position, shape } from '../options';
import type { BatchFlags, InputFlags, OutputFlags } from '../options';

export const RUN_FORMATS = [
  'txt',
  'csv',
  'tsv',
  'json',
  'npy',
  'rle',
  'png',
  'svg',
  'gif',
] as const;
export const HIGHWAY_FORMATS = ['txt', 'json'] as const;
export const SCAN_FORMATS = ['csv', 'txt', 'json'] as const;

export interface StartFlags extends InputFlags {
  readonly part?: 1 | 2;
  readonly rule?: string;
  readonly empty?: boolean;
  readonly start?: Position;
  readonly heading?: Heading;
  readonly state?: number;
  readonly maxMemory?: number;
}

export interface Window {
  readonly shape: Shape;
  /** Left out, the window is centred on the carrier. */
  readonly corner?: readonly [top: bigint, left: bigint];
}

export interface RunFlags extends StartFlags, OutputFlags {
  readonly bursts?: bigint;
  readonly show?: boolean;
  readonly window?: Window;
  readonly steps?: boolean;
  readonly every?: bigint;
  readonly maxBursts?: number;
  readonly search?: number;
  readonly jump: boolean;
  readonly checkpoint?: string;
}

export interface HighwayFlags extends StartFlags, OutputFlags {
  readonly bursts?: number;
}

export interface ScanFlags extends BatchFlags {
  readonly colors?: number;
  readonly rules?: string;
  readonly bursts: number;
  readonly sample?: number;
  readonly seed: number;
  readonly maxMemory: number;
  readonly pictures?: string;
}

/** A cap on the bursts to walk. No walk goes past 10^15, so a higher cap means that one. */
export function walkable(text: string): number {
  return Math.min(Number(count(text)), 1e15);
}

function signedCount(text: string): bigint {
  return text.trim().startsWith('-') ? -count(text.trim().slice(1)) : count(text);
}

export function window(text: string): Window {
  const match = /^(?:([^,:]+),([^,:]+):)?([^,:]+)$/.exec(text);
  if (!match)
    throw new InvalidArgumentError('Give ROWSxCOLS, or TOP,LEFT:ROWSxCOLS as in -5,-5:11x11.');
  const corner = match[1] ? ([signedCount(match[1]), signedCount(match[2])] as const) : undefined;
  return { shape: shape(match[3]), corner };
}

export function memoryOption(meaning: string): Option {
  return new Option('--max-memory <MiB>', meaning).argParser(integer(1, 2000));
}

export function ruleOptions(): Option[] {
  return [
    new Option('--part <1|2>', 'a part of the puzzle').argParser(integer(1, 2)).conflicts('rule'),
    new Option(
      '--rule <rule>',
      'turns such as LLRR, a turmite table such as {{{1,2,0},{0,8,0}}}, or a preset such as langton',
    ),
  ];
}

export function startOptions(): Option[] {
  return [
    new Option('--empty', 'start on a clean plane, with no file'),
    new Option('--start <row,col>', "the map's cell to start on (default: the middle)").argParser(
      position,
    ),
    new Option('--heading <way>', 'the way to face at first (default: up)').choices([
      'up',
      'right',
      'down',
      'left',
    ]),
    new Option('--state <n>', "a turmite's first state (default: 0)").argParser(integer(0)),
  ].map((option) => option.helpGroup('Start:'));
}
