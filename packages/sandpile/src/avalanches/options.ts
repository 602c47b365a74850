import { GridfallError, type BoxShape, type Position } from '@gridfall/grid-core';
import { argument, Field, option, sidesOf } from '@gridfall/grid-core/internal';
import { isLive, resolveDomain, type Domain, type DomainOptions } from '../domain/domain';
import type { Extent } from '../domain/open-pile';
import type { WithBoxes } from '../domain/options';
import type { Outcome, Targets } from './block';

/**
 * `'btw'` is Bak, Tang and Wiesenfeld's deterministic pile. In `'manna'`, a cell with 2 or more
 * grains loses 2, and each goes to a neighbour chosen at random.
 */
export type AvalancheModel = 'btw' | 'manna';

export interface DropOptions extends DomainOptions {
  /** `'btw'` unless given. */
  readonly model?: AvalancheModel;
  /** 0 unless given. */
  readonly seed?: number;
  /** The cell that takes every grain. Left out, each grain falls on a random live cell. */
  readonly at?: Position;
}

/** `Options`, with a mask and a cell that may be those of a box. */
export type DropsInBoxes<Options> = WithBoxes<Omit<Options, 'at'>> & {
  /** The cell that takes every grain. In a box it is [layer, row, col]. */
  readonly at?: Position | BoxShape;
};

/** What one grain did. */
export interface Avalanche extends Outcome {
  /** Only in a box. */
  readonly layer?: number;
  readonly row: number;
  readonly col: number;
}

/** Checked `DropOptions`. */
export interface Setting extends Targets {
  readonly domain: Domain;
  readonly model: AvalancheModel;
  readonly seed: number;
}

const MAX_SIDES = { btw: 4096, manna: 2048 };
/** A line's avalanches grow with the square of its length. */
const LONGEST_LINE = 2 ** 16;

export function placeOfCell(
  { shape, layers }: Extent,
  cell: number,
): Pick<Avalanche, 'layer' | 'row' | 'col'> {
  const [row, col] = [Math.floor(cell / shape[1]), cell % shape[1]];
  return layers
    ? { layer: Math.floor((row * layers) / shape[0]), row: row % (shape[0] / layers), col }
    : { row, col };
}

export function avalancheAt(
  domain: Domain,
  cell: number,
  { drop, size, area, duration }: Outcome,
): Avalanche {
  const cols = domain.shape[1];
  if (domain.layers) return { drop, ...placeOfCell(domain, cell), size, area, duration };
  return { drop, row: Math.floor(cell / cols), col: cell % cols, size, area, duration };
}

function readTarget(field: Field, domain: Domain): number {
  const sides = sidesOf(domain);
  const at = domain.layers
    ? field
        .items('a cell as [layer, row, col]', 3, 3)
        .map((place, axis) => place.whole(0, sides[axis] - 1))
    : field.position(domain.shape);
  const cell = at.reduce((sum, place, axis) => sum * sides[axis + 3 - at.length] + place, 0);
  if (isLive(domain, cell)) return cell;
  throw new GridfallError('bad-option', `Cell ${at.join()} is a sink. Drop on a live cell.`);
}

export function resolveSetting(
  extent: Extent,
  options: DropsInBoxes<DropOptions> | undefined,
): Setting {
  const { shape } = extent;
  if ((options?.model as unknown) === 'oslo')
    option(options, 'model').fail("Oslo's pile has its own function, osloAvalanches.");
  if (options?.lattice === 'line') argument('length', shape[1]).within(LONGEST_LINE);
  const model = option(options, 'model').or('btw').choice(['btw', 'manna']);
  const seed = option(options, 'seed').or(0).whole(0);
  const at = option(options, 'at');
  const side = MAX_SIDES[model];
  if (shape[0] * shape[1] > side * side) {
    throw new GridfallError(
      'limit',
      `The ${model} model runs on up to ${side * side} cells (${side}x${side}). Use a smaller grid.`,
    );
  }
  const domain = resolveDomain(extent, options);
  if (!domain.hasSink) {
    throw new GridfallError(
      'never-settles',
      'A torus has no sink, so it fills until it never settles. Give a mask with at least one 0.',
    );
  }
  if (domain.liveCount === 0) {
    throw new GridfallError('bad-option', 'The mask has no live cell. Set at least one to 1.');
  }
  return {
    domain,
    model,
    seed,
    liveCount: domain.liveCount,
    liveCells: listLiveCells(domain),
    target: at.given ? readTarget(at, domain) : undefined,
  };
}

/** The cells that are not sinks, in order, or nothing if there is no mask. */
function listLiveCells({ live, liveCount }: Domain): Int32Array | undefined {
  if (!live) return undefined;
  const cells = new Int32Array(liveCount);
  for (let cell = 0, found = 0; found < liveCount; cell++) if (live[cell]) cells[found++] = cell;
  return cells;
}
