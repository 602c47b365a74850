import { GridfallError, type InputOptions } from '@gridfall/grid-core';
import { option } from '@gridfall/grid-core/internal';
import type { DomainOptions } from './domain';

/** For a pile on a finite domain. */
export interface PileOptions extends InputOptions, DomainOptions {}

export interface StabilizeOptions extends PileOptions {
  /** Lays the grid on the endless plane, where no sand is lost. */
  readonly infinite?: boolean;
  /** With `infinite`, the height of every cell outside the grid. 0 unless given. */
  readonly background?: number;
}

/** Whether the options ask for the endless plane. Refuses those that cannot go together. */
export function isInfinite(options: StabilizeOptions | undefined): boolean {
  if (!options) return false;
  const { background, mask, topology = 'rectangle' } = options;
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
