/** Opens what `run` and `highway` start from: a map, a Golly pattern or a clean plane. */
import type { Job } from '@gridfall/grid-core';
import { decodeText } from '@gridfall/grid-core/formats';
import type { NamedBytes } from '@gridfall/node';
import { isRle, parseRule, readRleJob } from '@gridfall/sporifica';
import type { CarrierOptions, ReadMap } from '@gridfall/sporifica';
import { statSync } from 'node:fs';
import { readGridBytes, readGridFile, readWholeFile } from '../io/input';
import { Failure, onFile, toFailure } from '../terminal/failure';
import { printNote } from '../terminal/messages';
import { runWithBar } from '../terminal/run-job';
import type { StartFlags } from './flags';

export interface MapFile {
  readonly name?: string;
  readonly map: ReadMap | null;
}

/** A larger file is taken for a map, and streamed. */
const LARGEST_PATTERN = 500 * 2 ** 20;
/** A pattern's header comes after its comments, and within this many bytes. */
const SNIFFED_BYTES = 2 ** 16;

export function looksLikeRle({ name, bytes }: NamedBytes): boolean {
  // Without its zero bytes and its mark, UTF-16 reads as plain text here.
  const opening = Buffer.from(bytes.subarray(0, SNIFFED_BYTES)).toString('latin1');
  return /\.rle(\.gz)?$/i.test(name) || isRle(opening.replaceAll('\0', '').replace(/^[^ -~]+/, ''));
}

async function readPattern({ name, bytes }: NamedBytes, flags: StartFlags): Promise<MapFile> {
  const rule = flags.part ? `part${flags.part}` : flags.rule;
  try {
    const map = await runWithBar('Reading', readRleJob(decodeText(bytes), { rule }));
    if (!map.carrier && !flags.start) printNote(`${name} has no ant, so one starts in its middle.`);
    if (map.generation) {
      printNote(`${name} was saved at generation ${map.generation}. Bursts count from 0 here.`);
    }
    if (rule && parseRule(rule).name !== map.rule) {
      printNote(`${name} was saved under the rule ${map.rule}. Yours is followed instead.`);
    }
    return { name, map };
  } catch (error) {
    throw toFailure(error, name);
  }
}

export async function readMapFile(file: string | undefined, flags: StartFlags): Promise<MapFile> {
  if (flags.rule !== undefined) parseRule(flags.rule);
  if (flags.empty) {
    if (file !== undefined) throw new Failure('Give a file or --empty, not both.');
    return { map: null };
  }
  const options = { ...flags, maps: true };
  if (file && file !== '-' && onFile('read', file, () => statSync(file)).size > LARGEST_PATTERN) {
    return { name: file, map: await readGridFile(file, 'a map', options) };
  }
  const whole = await readWholeFile(file, 'a map');
  if (looksLikeRle(whole)) return readPattern(whole, flags);
  return { name: whole.name, map: await readGridBytes(whole, options) };
}

/** A table of 0 and 1 is most likely meant as clean and infected, which holds only in part 1. */
export function noteWeakenedCells({ name, map }: MapFile): void {
  if (!map || map.rule || map.form?.notation === 'map') return;
  const { data } = map.grid;
  if (data instanceof Uint8Array && data.includes(1) && !data.includes(2) && !data.includes(3)) {
    printNote(`In part 2, a 1 in ${name} is a weakened cell. Write 2 for an infected one.`);
  }
}

export function carrierOptions(flags: StartFlags): CarrierOptions {
  const { part, rule, start, heading, state, maxMemory } = flags;
  return { part, rule, start, heading, state, maxMemory };
}

/** Names the file in an error about one of its cells, and the flags that lift a limit. */
export function* explained<Result>(job: Job<Result>, file: MapFile, flags: string): Job<Result> {
  try {
    return yield* job;
  } catch (error) {
    const { code } = error as { code?: unknown };
    const failure = toFailure(error, code === 'bad-cell' ? file.name : undefined);
    throw code === 'limit'
      ? new Failure(`${failure.message} See ${flags}.`, failure.status)
      : failure;
  }
}
