import {
  playtestBatch,
  type Bot,
  type BotName,
  type LevelFile,
  type PlaytestRecord,
  type PlaytestRow,
} from '@gridfall/candy-crush';
import { pathToFileURL } from 'node:url';
import type { BatchKind } from '../batch/kind';
import { Failure } from '../terminal/failure';
import { PLAYTEST_FORMATS } from './flags';
import { playtestText } from './playtest-text';

export interface PlaytestJob {
  /** The version of the game's rules: games played under two versions must not add up. */
  readonly rules: number;
  /** Likewise of the built-in bots, if one of them plays. */
  readonly bots?: number;
  readonly levels: readonly { readonly name: string; readonly level: LevelFile }[];
  readonly games: number;
  readonly seed: number;
  readonly maxMoves?: number;
  readonly bot: BotName | { readonly file: string; readonly sha256: string };
}

function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A fault in a user's bot is bad input, and not a fault of ours. */
async function loadBot(path: string): Promise<Bot> {
  const url = pathToFileURL(path).href;
  const module = (await import(url).catch((error: unknown) => {
    throw new Failure(`The bot ${path} could not be loaded: ${reasonOf(error)}`);
  })) as { default?: unknown };
  const bot = module.default;
  if (typeof bot !== 'function') {
    const remedy = 'Write: export default (view) => view.moves[0];';
    throw new Failure(`The bot ${path} has no function as its default export. ${remedy}`);
  }
  return (view) => {
    try {
      return (bot as Bot)(view);
    } catch (error) {
      const stack = error instanceof Error ? (error.stack ?? '') : '';
      const place = /^:\d+:\d+/.exec(stack.split(url).at(1) ?? '')?.[0] ?? '';
      throw new Failure(`${path}${place}: The bot failed: ${reasonOf(error)}`);
    }
  };
}

export const kind: BatchKind<PlaytestJob, PlaytestRecord[], PlaytestRow, string> = {
  formats: PLAYTEST_FORMATS,

  async open({ levels, games, seed, maxMoves, bot }, path) {
    // `merge` has no path, and plays no game.
    const player = typeof bot === 'string' ? bot : path ? await loadBot(path) : undefined;
    const files = levels.map(({ level }) => level);
    return playtestBatch(files, { games, seed, maxMoves, bot: player });
  },

  csv: {
    header: 'level,game,seed,status,score,moves',
    line: ({ level, game, seed, status, score, moves }) =>
      [level, game, seed, status, score, moves].join(),
  },

  report(records, job) {
    const levels = records.map((record, at) => ({ name: job.levels[at].name, ...record }));
    const bot = typeof job.bot === 'string' ? job.bot : job.bot.file;
    const curves = levels.map(({ name, curve, moveLimit }) => ({ name, points: curve, moveLimit }));
    const title = `Win rate by move limit (${bot} bot, ${job.games} games)`;
    return {
      json: { bot, seed: job.seed, levels },
      text: () => playtestText(levels, bot),
      files: {
        svg: async () => (await import('@gridfall/render')).playtestPlot(curves, { title }),
      },
    };
  },
};
