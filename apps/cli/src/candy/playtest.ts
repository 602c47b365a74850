import { playtestBatch } from '@gridfall/candy-crush';
import type { BatchRecipe } from '@gridfall/grid-core';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { runBatchCommand } from '../batch/run';
import { readWholeFile } from '../io/input';
import { Failure } from '../terminal/failure';
import type { PlaytestFlags } from './flags';
import { levelIn, openGameFile } from './game-file';
import type { PlaytestJob } from './playtest-report';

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
    const input = await openGameFile(file, 'a level', flags);
    const level = await levelIn(input);
    levels.push({ name: level.name ?? basename(input.name), level });
  }
  const { games, seed, maxMoves } = flags;
  const bot = await readBot(flags.bot);
  const batch = playtestBatch(
    levels.map(({ level }) => level),
    { games, seed, maxMoves },
  );
  const recipe = batch.recipe as BatchRecipe;
  const isBuiltIn = typeof bot === 'string';
  const job = { ...recipe.job, levels, bot, ...(!isBuiltIn && { bots: undefined }) };
  await runBatchCommand(
    { ...recipe, job, local: isBuiltIn ? undefined : resolve(flags.bot) },
    flags,
  );
}
