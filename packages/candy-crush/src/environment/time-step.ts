import { GridfallError } from '@gridfall/grid-core';

/**
 * All games after a reset or a step, one game after another in each array. The arrays share one
 * buffer, which the next reset or step writes over: copy what you keep.
 */
export interface TimeStep {
  /** `[game][plane][row][col]`, as `planeNames` lists the planes. */
  readonly planes: Uint8Array;
  /** `[game][counter]`, as `counterNames` lists them. */
  readonly counters: Float32Array;
  /** `[game][action]`: 1 where the action is legal. */
  readonly mask: Uint8Array;
  readonly reward: Float64Array;
  /** 1 where the game is won or lost. */
  readonly terminated: Uint8Array;
  /** 1 where `maxSteps` has cut it short. */
  readonly truncated: Uint8Array;
  readonly won: Uint8Array;
  /** 1 where an action was ignored because it was not legal. */
  readonly illegal: Uint8Array;
  readonly score: Float64Array;
  /** The seed with which `Game` deals this episode. */
  readonly seed: Float64Array;
}

const MOST_BYTES = 2 ** 28;

/** The sizes are those of one game. */
export function newTimeStep(
  games: number,
  sizes: Readonly<Record<'planes' | 'counters' | 'mask', number>>,
): TimeStep {
  const bytes = 3 * 8 + 4 * sizes.counters + 4 + sizes.planes + sizes.mask;
  if (games * bytes > MOST_BYTES) {
    const remedy = `Make it ${Math.floor(MOST_BYTES / bytes)} at most.`;
    throw new GridfallError('limit', `games: A step of so many would pass 256 MiB. ${remedy}`);
  }
  const buffer = new ArrayBuffer(games * bytes);
  let used = 0;
  function take<Numbers extends ArrayBufferView>(
    Type: new (buffer: ArrayBuffer, offset: number, length: number) => Numbers,
    each = 1,
  ): Numbers {
    const numbers = new Type(buffer, used, games * each);
    used += numbers.byteLength;
    return numbers;
  }
  // The widest come first, so that each is aligned.
  return Object.freeze({
    reward: take(Float64Array),
    score: take(Float64Array),
    seed: take(Float64Array),
    counters: take(Float32Array, sizes.counters),
    terminated: take(Uint8Array),
    truncated: take(Uint8Array),
    won: take(Uint8Array),
    illegal: take(Uint8Array),
    planes: take(Uint8Array, sizes.planes),
    mask: take(Uint8Array, sizes.mask),
  });
}
