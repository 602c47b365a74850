import { GridfallError, type Position, type Random, type Shape } from '@gridfall/grid-core';
import { checkShape, Field, option } from '@gridfall/grid-core/internal';
import { isLive, resolveDomain, type Domain, type DomainOptions } from '../domain/domain';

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

/** Checked `DropOptions`. */
export interface Setting {
  readonly domain: Domain;
  readonly model: AvalancheModel;
  readonly seed: number;
  readonly at: Position | undefined;
}

const MAX_SIDES = { btw: 4096, manna: 2048 };

/** A count from `least`. One above `most` is refused as a limit. */
export function readCount(field: Field, least: number, most: number): number {
  return field.within(most).whole(least, most);
}

function readTarget(field: Field, domain: Domain): Position {
  const at = field.position(domain.shape);
  if (!isLive(domain, at[0] * domain.shape[1] + at[1])) {
    throw new GridfallError('bad-option', `Cell ${at[0]},${at[1]} is a sink. Drop on a live cell.`);
  }
  return at;
}

export function resolveSetting(shape: Shape, options: DropOptions | undefined): Setting {
  checkShape(shape);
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
  const domain = resolveDomain([shape[0], shape[1]], options);
  if (!domain.hasSink) {
    throw new GridfallError(
      'never-settles',
      'A torus has no sink, so it fills until it never settles. Give a mask with at least one 0.',
    );
  }
  if (domain.liveCount === 0) {
    throw new GridfallError('bad-option', 'The mask has no live cell. Set at least one to 1.');
  }
  return { domain, model, seed, at: at.given ? readTarget(at, domain) : undefined };
}

/** The cells that are not sinks, in order, or nothing if there is no mask. */
export function listLiveCells({ live, liveCount }: Domain): Int32Array | undefined {
  if (!live) return undefined;
  const cells = new Int32Array(liveCount);
  for (let cell = 0, found = 0; found < liveCount; cell++) if (live[cell]) cells[found++] = cell;
  return cells;
}

/** Fills `cells` with the places where the next grains fall. */
export function chooseCells(
  cells: Int32Array,
  { domain, at }: Setting,
  liveCells: Int32Array | undefined,
  random: Random,
): void {
  if (at) {
    cells.fill(at[0] * domain.shape[1] + at[1]);
    return;
  }
  for (let drop = 0; drop < cells.length; drop++) {
    const choice = random.below(domain.liveCount);
    cells[drop] = liveCells ? liveCells[choice] : choice;
  }
}
