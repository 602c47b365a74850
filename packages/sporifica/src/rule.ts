/** Every rule, turn string or turmite, compiles to one table of moves. */
import { GridfallError, MAP_SYMBOLS } from '@gridfall/grid-core';
import { quote } from '@gridfall/grid-core/internal';

/** Names that stand for a rule wherever one is taken. */
export const RULE_PRESETS = {
  langton: 'RL',
  part1: 'LR',
  part2: 'LNRU',
  chaos: 'RLR',
  cardioid: 'LLRR',
  square: 'LRRRRRLLR',
  wedge: 'RRLLLRLLLRRR',
  convoluted: 'LLRRRLRLRLLR',
  giant: 'RRLRLLRLLLRRRRR',
  fibonacci: '{{{1,8,1},{1,8,1}},{{1,2,1},{0,1,0}}}',
} as const;

export interface Rule {
  /** The turn string in capitals, or the table without spaces. */
  readonly name: string;
  readonly colors: number;
  readonly states: number;
  /** A symbol for each colour, or `undefined` where colours are shown as numbers. */
  readonly symbols: string | undefined;
}

export interface CompiledRule extends Rule {
  /** The colour that `#` stands for. */
  readonly infected: number;
  /**
   * At `state * colors + color`, a byte each from the lowest: the new colour, the quarter turns to
   * the right, the new state, and 1 if the burst infects its cell.
   */
  readonly moves: Int32Array;
}

type Move = readonly [color: number, turns: number, state: number];

export const MAX_COLORS = 255;
const MAX_STATES = 255;
/** Letters and turmite codes, by quarter turns to the right. */
export const TURN_LETTERS = 'NRUL';
export const TURN_CODES = [1, 2, 4, 8];
const TABLE_EXAMPLE = '{{{1,2,0},{0,8,0}}}';

function refuse(reason: string): never {
  throw new GridfallError('bad-rule', reason);
}

function checkSize(colors: number, states: number): void {
  if (colors <= MAX_COLORS && states <= MAX_STATES) return;
  throw new GridfallError(
    'limit',
    `A rule has at most ${MAX_COLORS} colours and ${MAX_STATES} states. Use a smaller one.`,
  );
}

function parseTurns(text: string): Move[][] {
  const stray = text.search(/[^lrnu]/i);
  if (stray >= 0) {
    refuse(
      `Letter ${stray + 1} of the rule ${quote(text)} is not a turn. Use L, R, N (none) and U (back), ` +
        `a table such as ${TABLE_EXAMPLE}, or one of ${Object.keys(RULE_PRESETS).join(', ')}.`,
    );
  }
  checkSize(text.length, 1);
  const turnsOf = (letter: string): number => TURN_LETTERS.indexOf(letter.toUpperCase());
  return [Array.from(text, (letter, color) => [(color + 1) % text.length, turnsOf(letter), 0])];
}

function parseTable(text: string): Move[][] {
  const isWrapped = text.startsWith('{{{') && text.endsWith('}}}');
  const numbers = (list: string): number[] =>
    isWrapped && /^\d+,\d+,\d+$/.test(list)
      ? list.split(',').map(Number)
      : refuse(
          `${quote(text)} is not a turmite table. Write {new colour, turn, new state} for each ` +
            `colour of each state, as in ${TABLE_EXAMPLE}.`,
        );
  const lines = text.slice(3, -3).split('}},{{', MAX_STATES + 1);
  const table = lines.map((line) => line.split('},{', MAX_COLORS + 1).map(numbers));
  for (const line of table) checkSize(line.length, table.length);
  const colors = table[0].length;
  return table.map((line, state) => {
    if (line.length !== colors) {
      refuse(`State ${state} lists ${line.length} colours, not ${colors}. Give each state all.`);
    }
    return line.map(([newColor, code, newState], color) => {
      const where = `State ${state}, colour ${color}`;
      if (newColor >= colors) refuse(`${where} writes ${newColor}. Use 0 to ${colors - 1}.`);
      if (newState >= table.length) {
        refuse(`${where} goes to state ${newState}. Use 0 to ${table.length - 1}.`);
      }
      if (!TURN_CODES.includes(code)) {
        const effect = code === 0 ? 'stops the ant' : code < 16 ? 'splits the ant' : 'is unknown';
        refuse(`${where}: turn ${code} ${effect}. Use 1 (none), 2 (right), 4 (back) or 8 (left).`);
      }
      return [newColor, TURN_CODES.indexOf(code), newState];
    });
  });
}

export function compileRule(rule: string): CompiledRule {
  let text = typeof rule === 'string' ? rule.replace(/\s/g, '') : '';
  if (!text) refuse(`A rule is a string, such as RL or ${TABLE_EXAMPLE}.`);
  const preset = text.toLowerCase();
  if (Object.hasOwn(RULE_PRESETS, preset)) text = RULE_PRESETS[preset as keyof typeof RULE_PRESETS];
  const table = text.includes('{') ? parseTable(text) : parseTurns(text);
  const [states, colors] = [table.length, table[0].length];
  const name = text.toUpperCase().replace(/\d+/g, (digits) => String(Number(digits)));
  const symbols = name === RULE_PRESETS.part2 ? MAP_SYMBOLS : colors > 2 ? undefined : '.#';
  const infected = symbols?.indexOf('#') ?? 1;
  const moves = Int32Array.from(table.flat(), ([color, turns, state], index) => {
    const infects = color === infected && index % colors !== infected;
    return color | (turns << 8) | (state << 16) | (Number(infects) << 24);
  });
  return { name, colors, states, symbols, infected, moves };
}

export function describeRule({ name, colors, states, symbols }: Rule): Rule {
  return { name, colors, states, symbols };
}

/**
 * Checks a turn string, turmite table or preset name, and describes it.
 *
 * @throws `bad-rule`; `limit` past 255 colours or states.
 * @example
 * parseRule('langton').name; // 'RL'
 */
export function parseRule(rule: string): Rule {
  return describeRule(compileRule(rule));
}
