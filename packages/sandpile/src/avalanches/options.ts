import { GridfallError, type Position, type Random, type Shape } from '@gridfall/grid-core';
import { checkShape } from '@gridfall/grid-core/internal';
import { isLive, resolveDomain, type Domain, type DomainOptions } from '../domain';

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

export function checkCount(name: string, value: number, least: number, most: number): void {
  if (!Number.isInteger(value) || value < least) {
    throw new GridfallError('bad-option', `The ${name} must be a whole number from ${least}.`);
  }
  if (value > most) throw new GridfallError('limit', `The ${name} must be at most ${most}.`);
}

function checkTarget(at: Position, domain: Domain): Position {
  const [rows, cols] = domain.shape;
  const within = (value: number, side: number): boolean =>
    Number.isInteger(value) && value >= 0 && value < side;
  const given: unknown = at;
  if (!Array.isArray(given) || given.length !== 2 || !within(at[0], rows) || !within(at[1], cols)) {
    throw new GridfallError(
      'bad-option',
      `The cell to drop on needs a row from 0 to ${rows - 1} and a column from 0 to ${cols - 1}.`,
    );
  }
  if (!isLive(domain, at[0] * cols + at[1])) {
    throw new GridfallError('bad-option', `Cell ${at[0]},${at[1]} is a sink. Drop on a live cell.`);
  }
  return [at[0], at[1]];
}

export function resolveSetting(shape: Shape, options: DropOptions | undefined): Setting {
  checkShape(shape);
  const { model = 'btw', seed = 0, at } = options ?? {};
  if (!['btw', 'manna'].includes(model)) {
    throw new GridfallError('bad-option', 'The model must be btw or manna.');
  }
  const side = MAX_SIDES[model];
  if (shape[0] * shape[1] > side * side) {
    throw new GridfallError(
      'limit',
      `The ${model} model runs on up to ${side * side} cells (${side}x${side}). Use a smaller grid.`,
    );
  }
  if (!Number.isSafeInteger(seed) || seed < 0) {
    throw new GridfallError('bad-option', 'The seed must be a whole number from 0 to 2^53-1.');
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
  return { domain, model, seed, at: at === undefined ? at : checkTarget(at, domain) };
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
