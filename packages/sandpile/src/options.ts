import { GridfallError, type InputOptions } from '@gridfall/grid-core';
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
  const { infinite, background, mask, topology = 'rectangle' } = options;
  if (infinite !== undefined && typeof infinite !== 'boolean') {
    throw new GridfallError('bad-option', '"infinite" must be true or false.');
  }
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
