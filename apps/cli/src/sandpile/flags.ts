/** The flags of the sandpile commands. No engine is imported here, so that help starts quickly. */
import type { Position } from '@gridfall/grid-core';
import type { AvalancheModel, Topology } from '@gridfall/sandpile';
import { Option } from 'commander';
import { GRID_FORMATS, inputOptions, integer } from '../options';
import type { BatchFlags, InputFlags, OutputFlags } from '../options';

export const STABILIZE_FORMATS = [...GRID_FORMATS, 'gif'] as const;
export const ANSWER_FORMATS = ['txt', 'json'] as const;
export const AVALANCHE_FORMATS = ['txt', 'csv', 'json', 'svg'] as const;

export interface DomainFlags {
  readonly mask?: string;
  readonly topology?: Topology;
}

export interface PlaneFlags {
  readonly infinite?: boolean;
  readonly background?: number;
}

export interface PileFlags extends InputFlags, OutputFlags, DomainFlags {
  readonly points?: boolean;
}

export interface StabilizeFlags extends PileFlags, PlaneFlags {
  readonly steps?: boolean;
  readonly odometer?: string;
  readonly stats?: boolean;
}

export interface RandomFlags extends PileFlags {
  readonly seed: number;
}

export interface AvalanchesFlags extends BatchFlags, DomainFlags {
  readonly drops: number;
  readonly block?: number;
  readonly model: AvalancheModel;
  readonly at?: Position;
  readonly seed: number;
}

export function domainOptions(): Option[] {
  return [
    new Option('--mask <file>', 'a matrix (1 live, 0 sink) or a PNG (white live, black sink)'),
    new Option('--topology <name>', 'a cylinder joins left and right, a torus all edges').choices([
      'rectangle',
      'cylinder',
      'torus',
    ]),
  ].map((option) => option.helpGroup('Domain:'));
}

export function pileInputOptions(): Option[] {
  const points = new Option('--points', 'read lines of X Y GRAINS, on the plane or in --shape');
  return [...inputOptions(), points.conflicts(['digits', 'blanks']).helpGroup('Reading:')];
}

export function planeOptions(): Option[] {
  return [
    new Option('--infinite', 'lay the pile on the endless plane').conflicts(['mask', 'topology']),
    new Option('--background <h>', 'the height of the plane around the pile (default: 0)')
      .argParser(integer(0))
      .conflicts(['mask', 'topology'])
      .implies({ infinite: true }),
  ].map((option) => option.helpGroup('Domain:'));
}
