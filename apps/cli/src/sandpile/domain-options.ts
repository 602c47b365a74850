/** The flags that say where a pile lives. Every sandpile command shares them. */
import { Option } from 'commander';
import type { Topology } from '@gridfall/sandpile';
import { integer } from '../options';

export interface DomainFlags {
  readonly mask?: string;
  readonly topology?: Topology;
}

export interface PlaneFlags {
  readonly infinite?: boolean;
  readonly background?: number;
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

export function planeOptions(): Option[] {
  return [
    new Option('--infinite', 'lay the pile on the endless plane').conflicts(['mask', 'topology']),
    new Option('--background <h>', 'the height of the plane around the pile (default: 0)')
      .argParser(integer(0))
      .conflicts(['mask', 'topology'])
      .implies({ infinite: true }),
  ].map((option) => option.helpGroup('Domain:'));
}
