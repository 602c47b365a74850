import { Failure } from '../terminal/failure';
import type { AnyBatchKind } from './kind';

/** The commands that are batches, by the name that their checkpoints and shards carry. */
const BATCH_KINDS = new Map<string, () => Promise<{ kind: AnyBatchKind }>>([
  ['sandpile avalanches', () => import('../avalanches/batch')],
  ['sporifica scan', () => import('../sporifica/scan-batch')],
  ['candy playtest', () => import('../candy/playtest-batch')],
]);

export async function loadKind(command: string): Promise<AnyBatchKind> {
  const load = BATCH_KINDS.get(command);
  if (!load) throw new Failure(`This Gridfall has no batch "${command}". Upgrade it.`);
  return (await load()).kind;
}
