/**
 * The one file format of checkpoints and shards. docs/batches.md describes it. Its users import it only
 * when they run, since `node:crypto` would add a sixth to the start of every program.
 */
import { GridfallError } from '@gridfall/grid-core';
import { decodeText } from '@gridfall/grid-core/formats';
import { createHash } from 'node:crypto';
import { saveFileSync } from '../files/draft';
import { readWhole, type NamedBytes } from '../files/read';
import { badFile } from './job';

const VERSION = 1;
/** A file must stay small enough to be read back. */
const MOST_CHARS = 450e6;

export interface Envelope<Job = object, State = unknown> {
  readonly kind: 'checkpoint' | 'shard';
  /** Such as `sporifica scan`. */
  readonly command: string;
  /** Plain JSON that settles the result. Two files belong together if their jobs are equal. */
  readonly job: Job;
  /** Plain JSON: the work done so far. */
  readonly state: State;
}

/** Taken over the values as compact JSON, so a file with other line ends or indentation still opens. */
function checksum(values: readonly string[]): string {
  return createHash('sha256').update(`[${values.join()}]`).digest('hex');
}

function valuesOf({ kind, command, job, state }: Partial<Envelope>): string[] {
  return [kind, command, job, state].map((value) => JSON.stringify(value ?? null));
}

export function envelopeText(file: string, envelope: Envelope): string {
  const tooLarge = new GridfallError(
    'limit',
    `The state is too large to store. ${file} is left as it was.`,
  );
  let values: string[];
  try {
    values = valuesOf(envelope);
  } catch (error) {
    throw error instanceof RangeError ? tooLarge : error;
  }
  const [kind, command, job, state] = values;
  if (job.length + state.length > MOST_CHARS) throw tooLarge;
  const fields = `"kind":${kind},"command":${command},"job":${job},"state":${state}`;
  return `{"format":"gridfall","version":${VERSION},${fields},"sha256":"${checksum(values)}"}\n`;
}

export function writeEnvelope(file: string, envelope: Envelope): void {
  saveFileSync(file, envelopeText(file, envelope), { durable: true });
}

type Stored = Partial<Envelope> & { format?: unknown; version?: unknown; sha256?: unknown };

export async function readEnvelope(
  file: string | NamedBytes,
  kind: Envelope['kind'],
): Promise<Envelope> {
  const { name, bytes } = await readWhole(file, `a ${kind}`);
  const remedy = kind === 'shard' ? 'Run that shard again.' : 'Move it away to start afresh.';
  const damaged = badFile(`${name} is cut short or damaged. ${remedy}`);
  const foreign = badFile(
    `${name} is not a Gridfall ${kind}. ${kind === 'shard' ? 'Give the files that the shards of a batch saved.' : 'Name another file.'}`,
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
    throw badFile(`${name} was saved by a later Gridfall. Upgrade to open it.`);
  }
  if (stored.version !== VERSION || stored.sha256 !== checksum(valuesOf(stored))) throw damaged;
  if (stored.kind !== kind) throw foreign;
  return stored as Envelope;
}
