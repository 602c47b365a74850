/** Reads back whatever a command saved: a grid, a map, a Golly pattern, or a board with bombs. */
import { MAP_SYMBOLS } from '@gridfall/grid-core';
import { decodeText } from '@gridfall/grid-core/formats';
import type { Subject } from '@gridfall/render';
import { parseRule, readRleJob } from '@gridfall/sporifica';
import { stat } from 'node:fs/promises';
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
const SMALL_BYTES = 1 << 20;

/** The readers refuse a bomb's −1. It passes as 99, which is as wide and is no colour of a game. */
const STAND_IN = 99;
const BOMB = /(?<![\w.])-1(?![\w.])/g;

function disguiseBombs({ name, bytes }: WholeFile): WholeFile | undefined {
  if (bytes.length > SMALL_BYTES) return undefined;
  const text = Buffer.from(bytes).toString('latin1');
  if (text.startsWith('\x93NUMPY') || /\b99\b/.test(text)) return undefined;
  const disguised = text.replace(BOMB, String(STAND_IN));
  return disguised === text ? undefined : { name, bytes: Buffer.from(disguised, 'latin1') };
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
  const disguised = disguiseBombs(whole);
  if (!disguised) return fromGridFile(await readGridBytes(whole, options), flags);
  const { shape, data } = (await readGridBytes(disguised, options)).grid;
  const restore = (cell: number | bigint): number => (cell === STAND_IN ? -1 : Number(cell));
  const cells = Float64Array.from(data as ArrayLike<number | bigint>, restore);
  return { frame: { grid: { shape, data: cells } } };
}
