import { GridfallError } from '@gridfall/grid-core';

/** Its pile still fits the largest picture. */
export const MAX_GRAINS = 2n ** 24n;

export function checkGrains(grains: bigint): void {
  if (grains <= MAX_GRAINS) return;
  const reason = 'The playground takes a source of up to 2^24 grains.';
  throw new GridfallError('limit', `${reason} Use the command line for more.`);
}
