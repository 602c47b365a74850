/** Golly's run-length patterns. The runs are read twice: to measure and check them, then to fill. */
import { GridfallError, isGridfallError, runJob } from '@gridfall/grid-core';
import type { ErrorCode, Grid, Job, Place, Position, StrictOption } from '@gridfall/grid-core';
import { checkShape, HEADINGS, MAX_CELLS, placeAt, quote } from '@gridfall/grid-core/internal';
import { optionsOf, RLE_KEYS } from '../option-keys';
import { badOption, type ReadMap } from '../options';
import { compileRule, type CompiledRule } from '../rule';
import { antOf, countValues } from './cell-values';
import { ruleOfName } from './rule-name';

export interface ReadRleOptions extends StrictOption {
  /** The rule to read the cells by, where the pattern names none that is known. */
  readonly rule?: string;
}

/** A pattern as a map. Without an ant it has no `carrier`, `heading` or `state`. */
export interface RleMap extends ReadMap {
  readonly grid: Grid<Uint8Array>;
  readonly rule: string;
  /** The `Gen` that Golly saved it at, if that is not 0. A carrier counts its bursts from 0 all the same. */
  readonly generation?: bigint;
}

type OnRun = (row: number, col: number, count: number, value: number, offset: number) => void;

const HEADER = /^[^\S\r\n]*x\s*=\s*(\d+)\s*,\s*y\s*=\s*(\d+)(?:\s*,\s*rule\s*=[^\S\r\n]*(\S+))?/im;

/** Whether a text has an RLE header line. */
export function isRle(text: string): boolean {
  return typeof text === 'string' && HEADER.test(text);
}

function fail(code: ErrorCode, reason: string, text: string, offset: number): never {
  throw new GridfallError(code, reason, placeAt(text, offset));
}

function valueOf(symbol: string): number {
  if (symbol === '.' || symbol === 'b') return 0;
  if (symbol === 'o') return 1;
  const page = symbol.length === 2 ? symbol.charCodeAt(0) - 'o'.charCodeAt(0) : 0;
  return 24 * page + symbol.charCodeAt(symbol.length - 1) - 'A'.charCodeAt(0) + 1;
}

function* eachRun(text: string, start: number, onRun: OnRun): Job<void> {
  const token = /\s*(?:#.*|(?:(\d+)\s*)?([p-y]?[A-X]|[.bo$!]))/y;
  let [row, col] = [0, 0];
  for (let offset = start, runs = 1; ; offset = token.lastIndex, runs++) {
    if (runs % 2 ** 16 === 0) yield { done: 0 };
    token.lastIndex = offset;
    const match = token.exec(text) as [string, string?, string?] | null;
    if (!match) {
      const stray = text.slice(offset).search(/[^\s\d]/);
      if (stray < 0)
        fail('syntax', 'The pattern has no "!" at its end. Is it cut short?', text, offset);
      const reason = `${quote(text[offset + stray])} is not part of a pattern. Use ".", A to X, "$" and "!".`;
      fail('syntax', reason, text, offset + stray);
    }
    const [, digits, symbol] = match;
    if (symbol === undefined) continue;
    if (symbol === '!') return;
    const count = digits ? Number(digits) : 1;
    const at = token.lastIndex - symbol.length;
    if (count > MAX_CELLS)
      fail('limit', 'This run is longer than any grid. Crop the pattern.', text, at);
    if (symbol === '$') [row, col] = [row + count, 0];
    else if (count) onRun(row, (col += count) - count, count, valueOf(symbol), at);
  }
}

function ruleOf(text: string, header: RegExpExecArray, given?: string): CompiledRule {
  const name = header.at(3) ?? '';
  const offset = header.index + header[0].length - name.length;
  if (name.includes(':')) {
    fail('bad-rule', 'The plane here is endless. Remove the ":" and what follows.', text, offset);
  }
  if (/^(Absolute|Tri|Hex)Turmite/i.test(name)) {
    const reason = 'Only ants that turn by their own heading, on square cells, can be read.';
    fail('bad-rule', `${quote(name)} is another kind of turmite. ${reason}`, text, offset);
  }
  let named;
  try {
    named = ruleOfName(name);
  } catch (error) {
    throw isGridfallError(error) ? fail(error.code, error.reason, text, offset) : error;
  }
  if (named) return named;
  if (given !== undefined) return compileRule(given);
  const reason = name ? `${quote(name)} does not spell out an ant or turmite` : 'No rule is named';
  return fail('bad-rule', `${reason}. Give the rule yourself.`, text, offset);
}

/**
 * Reads a pattern of Golly's, with its ant. The result is a map for every function here.
 *
 * @param text - The pattern, with its header.
 * @throws `syntax`, `bad-rule` or `bad-cell`, with the line and column.
 * @example
 * Carrier.start(readRle(readFileSync('ant.rle', 'utf8')));
 */
export function readRle(text: string, options?: ReadRleOptions): RleMap {
  return runJob(readRleJob(text, options));
}

export function* readRleJob(text: string, options?: ReadRleOptions): Job<RleMap> {
  if (typeof text !== 'string') badOption('Pass the pattern as a string.');
  const header = HEADER.exec(text);
  if (!header)
    fail('syntax', 'A pattern starts with "x = 1, y = 1, rule = Langtons-Ant".', text, 0);
  const rule = ruleOf(text, header, optionsOf('readRle', options, RLE_KEYS).rule);
  const start = header.index + header[0].length;
  const shape: [number, number] = [Number(header[2]) || 1, Number(header[1]) || 1];
  let ant = undefined as { carrier: Position; value: number } | undefined;
  yield* eachRun(text, start, (row, col, count, value, offset) => {
    shape[0] = Math.max(shape[0], row + 1);
    shape[1] = Math.max(shape[1], col + count);
    if (value < rule.colors) return;
    if (value >= countValues(rule)) {
      fail(
        'bad-cell',
        `This rule has no cell value ${value}. Check the header's rule.`,
        text,
        offset,
      );
    }
    if (ant || count > 1) fail('bad-cell', 'This is a second ant. Leave only one.', text, offset);
    ant = { carrier: [row, col], value };
  });
  checkShape(shape);
  const data = new Uint8Array(shape[0] * shape[1]);
  yield* eachRun(text, start, (row, col, count, value) => {
    const first = row * shape[1] + col;
    if (value)
      data.fill(value < rule.colors ? value : antOf(rule, value).color, first, first + count);
  });

  function placeOf(cellRow: number, cellCol: number): Place | undefined {
    let found: number | undefined;
    runJob(
      eachRun(text, start, (row, col, count, _, offset) => {
        if (row === cellRow && col <= cellCol && cellCol < col + count) found = offset;
      }),
    );
    return found === undefined ? undefined : placeAt(text, found);
  }

  const generation = /^#CXRLE .*?\bGen=([1-9]\d{0,999})/m.exec(text.slice(0, header.index))?.[1];
  const saved = generation && { generation: BigInt(generation) };
  const map = { grid: { shape, data }, rule: rule.name, placeOf, ...saved };
  if (!ant) return map;
  const { heading, state } = antOf(rule, ant.value);
  return { ...map, carrier: ant.carrier, heading: HEADINGS[heading], state };
}
