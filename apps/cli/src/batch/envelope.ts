/** The one file format of checkpoints and shards. docs/batches.md describes it. */
import { decodeText } from '@gridfall/grid-core/formats';
import { createHash } from 'node:crypto';
import { Draft } from '../io/draft';
import { readWholeFile } from '../io/input';
import { Failure } from '../terminal/failure';

const VERSION = 1;

export interface Envelope<Job = unknown, State = unknown> {
  readonly kind: 'checkpoint' | 'shard';
  /** Such as `sporifica scan`. */
  readonly command: string;
  /** Plain JSON that settles the result. Two files belong together if their jobs are equal. */
  readonly job: Job;
  /** Plain JSON: the work done so far. */
  readonly state: State;
}

/** Taken over the values, so a file whose line ends or indentation were changed still opens. */
function checksum({ kind, command, job, state }: Partial<Envelope>): string {
  return createHash('sha256')
    .update(JSON.stringify([kind, command, job, state]))
    .digest('hex');
}

export function writeEnvelope(file: string, envelope: Envelope): void {
  const whole = { format: 'gridfall', version: VERSION, ...envelope, sha256: checksum(envelope) };
  const draft = new Draft(file);
  draft.write(`${JSON.stringify(whole)}\n`);
  draft.commit(true);
}

type Stored = Partial<Envelope> & { format?: unknown; version?: unknown; sha256?: unknown };

export async function readEnvelope(file: string, kind: Envelope['kind']): Promise<Envelope> {
  const { name, bytes } = await readWholeFile(file, `a ${kind}`);
  const remedy = kind === 'shard' ? 'Run that shard again.' : 'Move it away to start afresh.';
  const damaged = new Failure(`${name} is cut short or damaged. ${remedy}`);
  const foreign = new Failure(
    `${name} is not a Gridfall ${kind}. ${kind === 'shard' ? 'Make one with --shard I/N -o FILE.json.' : 'Name another file.'}`,
  );
  let text = '';
  let stored: Stored | null;
  try {
    text = decodeText(bytes);
    stored = JSON.parse(text) as Stored | null;
  } catch {
    const opening = text.slice(0, 100).replace(/\s/g, '').slice(0, 20);
    throw '{"format":"gridfall"'.startsWith(opening) ? damaged : foreign;
  }
  if (stored?.format !== 'gridfall') throw foreign;
  if (typeof stored.version === 'number' && stored.version > VERSION) {
    throw new Failure(`${name} was saved by a later Gridfall. Upgrade to open it.`);
  }
  if (stored.version !== VERSION || stored.sha256 !== checksum(stored)) throw damaged;
  if (stored.kind !== kind) throw foreign;
  return stored as Envelope;
}

function brief(value: unknown): string {
  return value === undefined ? 'not given' : JSON.stringify(value);
}

/** How `found` differs from `wanted`, in words; undefined if they are the same job. */
export function jobDifference(
  found: Pick<Envelope, 'command' | 'job'>,
  wanted: Pick<Envelope, 'command' | 'job'>,
): string | undefined {
  if (found.command !== wanted.command) return `it is from "${found.command}"`;
  const [ours, theirs] = [wanted.job, found.job].map((job) => ({ ...(job as object) })) as Record<
    string,
    unknown
  >[];
  for (const key of Object.keys({ ...ours, ...theirs })) {
    const [its, our] = [brief(theirs[key]), brief(ours[key])];
    if (its === our) continue;
    return its.length + our.length > 60 ? `"${key}" differs` : `"${key}" is ${its}, not ${our}`;
  }
  return undefined;
}
