import type { BotName, LevelFile, PlaytestOptions, PlaytestRecord } from '@gridfall/candy-crush';
import type { BatchRecord } from '@gridfall/node';
import type { Report } from '../io/report';
import { playtestText } from './playtest-text';

/** A playtest's job, as the library stores it. The command line adds files' names, and bots from files. */
export interface PlaytestJob extends Omit<PlaytestOptions, 'bot'> {
  readonly bots?: number;
  readonly levels: readonly { readonly name: string; readonly level: LevelFile }[];
  readonly bot: BotName | { readonly file: string; readonly sha256: string };
}

export function playtestReport(
  { result }: BatchRecord<PlaytestRecord[], unknown>,
  job: PlaytestJob,
): Report {
  const levels = result.map((record, at) => ({ name: job.levels[at].name, ...record }));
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
}
