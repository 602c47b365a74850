/** Golly's names for rules. A name spells its rule out, so a pattern needs no other file to be read. */
import { compileRule, TURN_CODES, TURN_LETTERS, type CompiledRule } from '../rule';

type Triple = readonly [color: number, turnCode: number, state: number];

function formatTable(triples: readonly Triple[], colors: number): string {
  const lines = [];
  for (let first = 0; first < triples.length; first += colors) {
    lines.push(triples.slice(first, first + colors).map((triple) => `{${triple.join()}}`));
  }
  return `{${lines.map((line) => `{${line.join()}}`).join()}}`;
}

/** Golly's own form, a hex digit a number. It does not say where one state ends. */
function tablesOf(digits: string): string[] {
  const triples = (digits.match(/.../g) ?? []).map(([color, turn, state]): Triple => [
    parseInt(color, 16),
    parseInt(turn, 16),
    parseInt(state, 16),
  ]);
  const tables = [];
  for (let colors = 1; colors <= triples.length; colors++) {
    const states = triples.length / colors;
    const fits = triples.every(([color, , state]) => color < colors && state < states);
    if (Number.isInteger(states) && fits) tables.push(formatTable(triples, colors));
  }
  return tables;
}

/** The rule that a name stands for, if it stands for exactly one. */
export function ruleOfName(name: string): CompiledRule | undefined {
  if (/^Langtons-Ant$/i.test(name)) return compileRule('RL');
  const turns = /^LangtonsAnt_([LRNU]+)$/i.exec(name);
  if (turns) return compileRule(turns[1]);
  const plain = /^Turmite_((?:[\da-f]{3}){1,255})$/i.exec(name);
  const tables = plain ? tablesOf(plain[1]) : [];
  if (tables.length === 1) return compileRule(tables[0]);
  const sized = /^Turmite_([1-9]\d?)x([1-9]\d?)_([\da-f]+)$/i.exec(name);
  const [states, colors] = [Number(sized?.[1]), Number(sized?.[2])];
  if (sized?.[3].length !== 2 * states * colors) return undefined;
  const triples = (sized[3].match(/../g) ?? []).map((pair): Triple => {
    const move = parseInt(pair, 16);
    return [(move >> 2) % colors, TURN_CODES[move & 3], Math.floor((move >> 2) / colors)];
  });
  return compileRule(formatTable(triples, colors));
}

/** Where Golly's form would be ambiguous, the name gives the table's size, and a byte a move. */
export function nameOfRule({ name, colors, states, moves }: CompiledRule): string {
  const isAnt =
    states === 1 && moves.every((move, color) => (move & 0xff) === (color + 1) % colors);
  if (isAnt) {
    const turns = Array.from(moves, (move) => TURN_LETTERS[(move >> 8) & 3]).join('');
    return turns === 'RL' ? 'Langtons-Ant' : `LangtonsAnt_${turns}`;
  }
  const digits = (name.match(/\d+/g) ?? []).map((number) => Number(number).toString(16)).join('');
  if (digits.length === 3 * moves.length && tablesOf(digits).length === 1)
    return `Turmite_${digits}`;
  const bytes = Array.from(moves, (move) => {
    const byte = 4 * (((move >> 16) & 0xff) * colors + (move & 0xff)) + ((move >> 8) & 3);
    return byte.toString(16).padStart(2, '0');
  });
  return `Turmite_${states}x${colors}_${bytes.join('')}`;
}
