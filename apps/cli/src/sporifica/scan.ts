import { decodeText } from '@gridfall/grid-core/formats';
import { readRules } from '@gridfall/sporifica';
import { mkdirSync } from 'node:fs';
import { runBatch } from '../batch/run';
import { attempt } from '../io/file-errors';
import { readWholeFile } from '../io/input';
import { Failure, inFile } from '../terminal/failure';
import type { ScanFlags } from './flags';
import type { ScanJob } from './scan-batch';
import type { Thumbnails } from './thumbnails';

async function readRulesFile(file: string): Promise<string[]> {
  const { name, bytes } = await readWholeFile(file, 'a list of rules');
  return inFile(name, () => readRules(decodeText(bytes)));
}

async function openThumbnails({
  pictures,
  scale,
  palette,
}: ScanFlags): Promise<Thumbnails | undefined> {
  if (pictures === undefined) return undefined;
  (await import('../pictures/encode')).checkPicture('png', [256, 256], { scale, palette });
  attempt('write', pictures, () => mkdirSync(pictures, { recursive: true }));
  return { folder: pictures, scale, palette };
}

export async function scan(flags: ScanFlags): Promise<void> {
  const { colors, bursts, sample, maxMemory } = flags;
  if (colors === undefined && flags.rules === undefined) {
    throw new Failure('Say which rules to scan: --colors N, or --rules FILE.');
  }
  const rules = flags.rules === undefined ? undefined : await readRulesFile(flags.rules);
  const job: ScanJob = { colors, rules, bursts, sample, seed: sample && flags.seed, maxMemory };
  await runBatch('sporifica scan', job, flags, await openThumbnails(flags));
}
