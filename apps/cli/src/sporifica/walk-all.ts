/** Takes each walk of `run` to its end, under a checkpoint if one was asked for. */
import type { Progress } from '@gridfall/grid-core';
import { runJobAsync } from '@gridfall/node';
import { Carrier, gollyRule } from '@gridfall/sporifica';
import { Output } from '../io/output';
import { runWithBar, withBar } from '../terminal/run-job';
import { pictureCheck } from './pictures';
import { Walk } from './walk';

export async function walkAll(
  walks: Walk[],
  output: Output,
  checkpoint: string | undefined,
): Promise<Carrier[]> {
  const carriers: Carrier[] = [];
  for (const walk of walks) carriers.push(await runWithBar('Starting', walk.start()));
  // What cannot be saved is refused before the walk.
  if (output.wants('rle')) gollyRule(carriers[0].rule.name);
  const checkPictures = pictureCheck(walks[0], carriers, output);
  await checkPictures();
  async function walkOn(signal?: AbortSignal): Promise<void> {
    for (const [index, walk] of walks.entries()) {
      await withBar('Walking', (show) => {
        const onProgress = (progress: Progress): Promise<void> => (show(progress), checkPictures());
        return runJobAsync(walk.advanceTo(carriers[index], walk.bursts), { signal, onProgress });
      });
    }
  }
  if (checkpoint)
    await (
      await import('./run-checkpoint')
    ).walkWithCheckpoint(checkpoint, walks, carriers, walkOn);
  else await walkOn();
  return carriers;
}
