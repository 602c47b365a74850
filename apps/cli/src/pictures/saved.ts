/** Reads back whatever a command saved: a grid, a map, a Golly pattern, or a game. */
import type { GameState } from '@gridfall/candy-crush';
import { MAP_SYMBOLS } from '@gridfall/grid-core';
import { decodeText } from '@gridfall/grid-core/formats';
import type { Subject } from '@gridfall/render';
import { parseRule, readRleJob } from '@gridfall/sporifica';
import { stat } from 'node:fs/promises';
import { gridToDraw, isGameReport } from '../candy/picture';
import {
  readGridBytes,
  readGridFile,
  readWholeFile,
  type GridFile,
  type WholeFile,
} from '../io/input';
import type { Frame } from '../io/report';
import { looksLikeRle } from '../sporifica/map-file';
import { subjectOf } from '../sporifica/plane';
import { drive } from '../terminal/drive';
import { Failure, inFile, toFailure } from '../terminal/failure';
import type { RenderFlags } from './render';
import { sniffPicture } from './sniff';

export interface Saved {
  readonly frame: Frame;
  /** Given when the file's form tells it. */
  readonly subject?: Subject;
}

const WANTED = 'a grid or map';
/** A file up to this size is looked over before it is read as a grid. A larger one is streamed. */
const SMALL_BYTES = 1 << 24;

/** The JSON of `candy play` is drawn from its cells, since its grid leaves out walls. */
function fromGame(name: string, text: string): Saved {
  try {
    const { cells } = JSON.parse(text) as GameState;
    return { frame: { grid: gridToDraw(cells) }, subject: 'candy' };
  } catch {
    throw new Failure(`${name} is cut short or damaged. Save it again from "gridfall candy play".`);
  }
}

function fromGridFile({ grid, form, carrier }: GridFile, { subject }: RenderFlags): Saved {
  const frame: Frame = { grid, carrier: carrier && { position: carrier } };
  if (form.notation !== 'map') return { frame, subject: carrier && 'ant' };
  const data = grid.data as Uint8Array;
  const has = (symbol: string): boolean => data.includes(MAP_SYMBOLS.indexOf(symbol));
  if (subject === 'virus' || has('W') || has('F')) return { frame, subject: 'virus' };
  // With only . and #, it is the plane of a two-colour rule, where # is colour 1.
  return { frame: { ...frame, grid: { ...grid, data: data.map(Math.sign) } }, subject: 'ant' };
}

async function fromPattern({ name, bytes }: WholeFile): Promise<Saved> {
  const job = readRleJob(inFile(name, () => decodeText(bytes)));
  const { grid, carrier, heading, rule } = await drive('Reading', job).catch((error: unknown) => {
    throw toFailure(error, name);
  });
  const frame = { grid, carrier: carrier && { position: carrier, heading } };
  return { frame, subject: subjectOf(parseRule(rule).symbols) };
}

async function isStreamed(file: string | undefined): Promise<boolean> {
  if (file === undefined || file === '-' || /\.rle$/i.test(file)) return false;
  const stats = await stat(file).catch(() => undefined);
  return stats !== undefined && stats.size > SMALL_BYTES;
}

export async function readSaved(file: string | undefined, flags: RenderFlags): Promise<Saved> {
  const options = { ...flags, maps: true };
  if (await isStreamed(file)) return fromGridFile(await readGridFile(file, WANTED, options), flags);
  const whole = await readWholeFile(file, WANTED);
  const kind = sniffPicture(whole.bytes);
  if (kind) {
    throw new Failure(`${whole.name} is a ${kind}. Give the numbers, as saved by -o FILE.npy.`);
  }
  if (looksLikeRle(whole)) return fromPattern(whole);
  const text = whole.bytes.length > SMALL_BYTES ? '' : decodeText(whole.bytes);
  if (isGameReport(text)) return fromGame(whole.name, text);
  return fromGridFile(await readGridBytes(whole, options), flags);
}
