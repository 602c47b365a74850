import { GridfallError, type BoxShape, type InputOptions, type Shape } from '@gridfall/grid-core';
import { option } from '@gridfall/grid-core/internal';
import type { DomainOptions } from './domain';
import type { PileInput } from './open-pile';

/** For a pile on a finite domain. */
export interface PileOptions extends InputOptions, DomainOptions {}

/** `Options`, with a shape and a mask that may be those of a box. */
export type WithBoxes<Options> = {
  readonly [Key in keyof Options]: Key extends 'shape'
    ? Shape | BoxShape | undefined
    : Key extends 'mask'
      ? PileInput | undefined
      : Options[Key];
};

export interface StabilizeOptions extends PileOptions {
  /** Lays the grid on the endless plane, where no sand is lost. */
  readonly infinite?: boolean;
  /** With `infinite`, the height of every cell outside the grid. 0 unless given. */
  readonly background?: number;
  /** In place of `background`: a pattern that repeats, with its first cell under the grid's first. */
  readonly tile?: PileInput;
  /**
   * On a background where sand may spread for ever, how far it is followed before that is refused as a limit.
   * Unless given, 512 cells, or 64 on the cubic lattice, or more for more sand.
   */
  readonly maxRadius?: number;
}

export interface SignedOption {
  /** Takes negative cells and backgrounds. */
  readonly signed?: boolean;
}

export type AnyOptions = WithBoxes<StabilizeOptions> & SignedOption;

/** Whether the options ask for the endless plane. Refuses those that cannot go together. */
export function isInfinite(options: WithBoxes<StabilizeOptions> | undefined): boolean {
  if (!options) return false;
  const { background = options.tile, mask, topology = 'rectangle' } = options;
  const infinite = option(options, 'infinite').flag();
  if (infinite && (mask !== undefined || topology !== 'rectangle')) {
    throw new GridfallError(
      'bad-option',
      'The endless plane takes no mask or topology. Choose one.',
    );
  }
  if (!infinite && background !== undefined) {
    throw new GridfallError('bad-option', 'A background needs the endless plane. Add "infinite".');
  }
  return Boolean(infinite);
}
