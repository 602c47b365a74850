import { compileRule, type CompiledRule } from '../rule';
import { antOf, antValue, checkFitsGolly, countValues } from './cell-values';
import { nameOfRule } from './rule-name';

export interface GollyRule {
  /** The name in a pattern's header. Golly looks for the file `${name}.rule`. */
  readonly name: string;
  /** The contents of that file. */
  readonly text: string;
  /** Whether Golly comes with a rule of this name. */
  readonly shipped: boolean;
}

const SHIPPED = [
  'Langtons-Ant',
  'LangtonsAnt_LLRR',
  'Turmite_121181121020',
  'Turmite_180121020081',
  'Turmite_181181121010',
];

/** A line is a cell, its neighbours north, east, south and west, and what the cell becomes. */
function tableLines(rule: CompiledRule): string[] {
  const anything = ['north', 'east', 'south', 'west'];
  const values = Array.from({ length: countValues(rule) }, (_, value) => value);
  const variables = anything.map((name) => `var ${name}={${values.join()}}`);
  const transitions = [];
  const movers = new Map<number, number[]>();
  for (const value of values.slice(rule.colors)) {
    const { color, state, heading } = antOf(rule, value);
    const move = rule.moves[state * rule.colors + color];
    transitions.push([value, ...anything, move & 0xff].join());
    const arrival = 4 * ((move >> 16) & 0xff) + ((heading + (move >> 8)) & 3);
    movers.set(arrival, [...(movers.get(arrival) ?? []), value]);
  }
  for (const [arrival, ants] of movers) {
    const [state, heading] = [arrival >> 2, arrival & 3];
    const name = `enters${arrival}`;
    variables.push(`var ${name}={${ants.join()}}`);
    for (let color = 0; color < rule.colors; color++) {
      const neighbors = anything.with(heading ^ 2, name);
      transitions.push([color, ...neighbors, antValue(rule, color, state, heading)].join());
    }
  }
  return [...variables, '', ...transitions];
}

/**
 * The `.rule` file with which Golly runs a rule.
 *
 * @param rule - A turn string, a turmite table or a preset.
 * @throws `bad-rule`; `limit` for a rule that needs more than 255 cell values.
 * @example
 * gollyRule('LLRR').name; // 'LangtonsAnt_LLRR'
 */
export function gollyRule(rule: string): GollyRule {
  const compiled = compileRule(rule);
  checkFitsGolly(compiled);
  const name = nameOfRule(compiled);
  const lines = [
    `@RULE ${name}`,
    '',
    `The ant ${compiled.name}, written by Gridfall. It is made for one ant at a time.`,
    '',
    '@TABLE',
    '',
    `n_states:${countValues(compiled)}`,
    'neighborhood:vonNeumann',
    'symmetries:none',
    '',
    ...tableLines(compiled),
  ];
  return { name, text: `${lines.join('\n')}\n`, shipped: SHIPPED.includes(name) };
}
