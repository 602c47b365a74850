/** Tells a level from a saved game from a matrix, and reads each. */
import { Game, parseLevel, type Level } from '@gridfall/candy-crush';
import type { Job } from '@gridfall/grid-core';
import { decodeText } from '@gridfall/grid-core/formats';
import { readGridBytes, readWholeFile, type GridFile } from '../io/input';
import type { InputFlags } from '../options';
import { drive } from '../terminal/drive';
import { Failure, inFile, toFailure } from '../terminal/failure';
import { printNote } from '../terminal/messages';
import { isGameReport } from './picture';

const MOST_MEBIBYTES = 50;

export type GameFile =
  | { readonly kind: 'level' | 'replay'; readonly name: string; readonly json: string }
  | ({ readonly kind: 'matrix' } & GridFile);

/** Blanks the `const level =` and `;` around an object. */
function unassigned(text: string): string {
  const start = /^[\w\s:]{1,200}=(?=\s*\{)/.exec(text)?.[0];
  if (!start) return text;
  return start.replace(/\S/g, ' ') + text.slice(start.length).trimEnd().replace(/;$/, '');
}

/** The JSON object in a text, unless it is a grid. Blanks replace the rest, so lines keep their numbers. */
function objectIn(name: string, text: string): string | undefined {
  const unfenced = unassigned(text.replace(/^[^\S\r\n]*(```|~~~).*$/gm, ''));
  const start = unfenced.search(/^[^\S\r\n]*\{(?!\s*[{\d])/m);
  if (start < 0 || /[[{]/.test(unfenced.slice(0, start))) return undefined;
  if (!text.includes('"version"') && /\b(data|grid)["']?\s*:/.test(text)) return undefined;
  const above = unfenced.slice(0, start);
  above.split(/\r\n?|\n/).forEach((line, at) => {
    if (line.trim()) printNote(`${name}:${at + 1}: Skipped a line above the JSON.`);
  });
  return above.replace(/[^\r\n]/g, '') + unfenced.slice(start);
}

export async function readGameFile(
  file: string | undefined,
  wanted: string,
  flags: InputFlags = {},
): Promise<GameFile> {
  const whole = await readWholeFile(file, wanted, MOST_MEBIBYTES);
  const { name, bytes } = whole;
  const isNpy = bytes[0] === 0x93;
  const text = isNpy ? '' : decodeText(bytes);
  if (isGameReport(text)) {
    const remedy = 'To keep a game, use "gridfall candy play LEVEL --save FILE".';
    throw new Failure(`${name} shows a game, but holds neither its level nor its moves. ${remedy}`);
  }
  const json = objectIn(name, text);
  if (json === undefined) return { kind: 'matrix', ...(await readGridBytes(whole, flags)) };
  return { kind: /"format"\s*:\s*"gridfall-replay"/.test(json) ? 'replay' : 'level', name, json };
}

/** Runs a job that plays a replay, and names the file in its errors. */
export async function replaying<Result>(name: string, job: Job<Result>): Promise<Result> {
  try {
    return await drive('Replaying', job);
  } catch (error) {
    throw toFailure(error, name);
  }
}

export async function levelIn(file: GameFile): Promise<Level> {
  if (file.kind === 'replay') return (await gameIn(file, undefined)).level;
  return inFile(file.name, () => parseLevel(file.kind === 'matrix' ? file.grid : file.json));
}

/** A new game of a level, or a saved game as it was left. */
export async function gameIn(file: GameFile, seed: number | undefined): Promise<Game> {
  if (file.kind !== 'replay') return new Game(await levelIn(file), { seed });
  const game = await replaying(file.name, Game.restoreJob(file.json));
  if (seed === undefined || seed === game.seed) return game;
  throw new Failure(`${file.name} is a saved game, whose seed is ${game.seed}. Leave --seed out.`);
}
