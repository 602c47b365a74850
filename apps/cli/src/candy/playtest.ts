import { BOTS_VERSION, RULES_VERSION } from '@gridfall/candy-crush';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { runBatch } from '../batch/run';
import { readWholeFile } from '../io/input';
import { Failure } from '../terminal/failure';
import type { PlaytestFlags } from './flags';
import { levelIn, readGameFile } from './game-file';
import type { PlaytestJob } from './playtest-batch';

/** A module is known by its contents, so that shards of two different bots never merge. */
async function readBot(bot: string): Promise<PlaytestJob['bot']> {
  if (bot === 'random' || bot === 'greedy' || bot === 'lookahead') return bot;
  if (!existsSync(bot)) {
    throw new Failure(`There is no bot ${bot}. Give random, greedy, lookahead or a module's path.`);
  }
  const { bytes } = await readWholeFile(bot, 'a bot');
  return { file: basename(bot), sha256: createHash('sha256').update(bytes).digest('hex') };
}

export async function playtest(files: readonly string[], flags: PlaytestFlags): Promise<void> {
  const levels = [];
  for (const file of files) {
    const input = await readGameFile(file, 'a level', flags);
    const level = await levelIn(input);
    levels.push({ name: level.name ?? basename(input.name), level });
  }
  const { games, seed, maxMoves } = flags;
  const bot = await readBot(flags.bot);
  const versions = {
    rules: RULES_VERSION,
    bots: typeof bot === 'string' ? BOTS_VERSION : undefined,
  };
  const job: PlaytestJob = { ...versions, levels, games, seed, maxMoves, bot };
  await runBatch('candy playtest', job, flags, resolve(flags.bot));
}
