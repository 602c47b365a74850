import { runJob, type Job } from '@gridfall/grid-core';
import { argument } from '@gridfall/grid-core/internal';
import { parseLevel } from '../level/parse';
import type { LevelInput } from '../level/types';
import { Game } from './game';
import { readReplay } from './replay';
import type { Status } from './state';

export interface VerifyReplayOptions {
  /** The level that was to be played. Without it, the replay's own copy is trusted. */
  readonly level?: LevelInput;
  /** The seed that was handed out. Without it, the replay's own is trusted. */
  readonly seed?: number;
}

export interface VerifyReplayRecord {
  /** Whether the actions lead to the claimed score and status. */
  readonly valid: boolean;
  readonly claimed: { readonly score: number; readonly status: Status };
  /** The game as the actions really leave it. */
  readonly game: Game;
  /** How many actions were boosters, which a player may have had to earn. */
  readonly boosters: number;
}

/** `verifyReplay` as a job, for a replay that may be very long. */
export function* verifyReplayJob(
  replay: unknown,
  options: VerifyReplayOptions = {},
): Job<VerifyReplayRecord> {
  argument('options', options).only(['level', 'seed']);
  const read = readReplay(replay);
  const level = options.level === undefined ? read.level : parseLevel(options.level);
  const game = yield* Game.restoreJob({ ...read, level, seed: options.seed ?? read.seed });
  const { score, status } = read;
  return {
    valid: game.score === score && game.status === status,
    claimed: { score, status },
    game,
    boosters: read.actions.filter((action) => !Array.isArray(action) && action.type !== 'swap')
      .length,
  };
}

/**
 * Plays a replay again to check its claim.
 *
 * @param replay - What `game.save()` gave, or its JSON text.
 * @param options - What the server knows, in place of what the replay says.
 * @throws `bad-file`; `illegal-move`.
 * @example
 * verifyReplay(upload, { level, seed }).valid;
 */
export function verifyReplay(replay: unknown, options?: VerifyReplayOptions): VerifyReplayRecord {
  return runJob(verifyReplayJob(replay, options));
}
