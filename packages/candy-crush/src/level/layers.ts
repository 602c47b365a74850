/** The parts of a level that are drawn as rows of text, and the cells that it names. */
import type { Position, Shape } from '@gridfall/grid-core';
import { quote } from '@gridfall/grid-core/internal';
import type { Field } from '@gridfall/grid-core/internal';
import { isPlayable, symbolsOf } from './drawing';
import { COLOR_SYMBOLS, INGREDIENT_SYMBOL, MAX_SIDE, type Level } from './types';

const DIGITS = '0123456789';
const LAYERS_HELP = '"." for none, or 1 to 9 layers';

function checkSymbols(line: Field, symbols: string, help: string): string {
  const text = line.text(`a row of text in double quotes, with ${help}`);
  for (const symbol of text) {
    if (!symbols.includes(symbol)) line.fail(`${quote(symbol)} means nothing here. Use ${help}.`);
  }
  return text;
}

export function readRows(
  field: Field,
  [rows, cols]: Shape,
  symbols: string,
  help: string,
): string[] {
  return field.items(`a list of ${rows} rows of text`, rows, rows).map((line) => {
    const text = checkSymbols(line, symbols, help);
    const { length } = Array.from(text);
    if (length === cols) return text;
    return line.fail(`This row has ${length} cells. Give it ${cols}, one for each column.`);
  });
}

export function readShape(root: Field): Shape {
  const [rows, cols, layout] = ['rows', 'cols', 'layout'].map((key) => root.get(key));
  for (const side of [rows, cols]) side.within(MAX_SIDE);
  if (Array.isArray(layout.value)) layout.within(MAX_SIDE, layout.value.length);
  if (!layout.given) return [rows.whole(1, MAX_SIDE), cols.whole(1, MAX_SIDE)];
  const lines = layout.items(`a list of 1 to ${MAX_SIDE} rows of text`, 1, MAX_SIDE);
  const width = Array.from(lines[0].text('a row of text in double quotes, such as "..#.."')).length;
  if (width < 1) lines[0].expected(`a row of 1 to ${MAX_SIDE} cells`);
  lines[0].within(MAX_SIDE, width);
  return [
    rows.given ? rows.whole(1, MAX_SIDE) : lines.length,
    cols.given ? cols.whole(1, MAX_SIDE) : width,
  ];
}

const colorRange = (colors: number): string => `1 to ${COLOR_SYMBOLS[colors]}`;

/** `legend` holds the symbols that the level adds. */
export function readLayout(field: Field, shape: Shape, colors: number, legend: string): string[] {
  if (!field.given) return new Array<string>(shape[0]).fill('.'.repeat(shape[1]));
  const symbols = `${COLOR_SYMBOLS.slice(0, colors + 1)}#-@${legend}`;
  const own = legend && 'a symbol of the legend, ';
  const others = `${own}"#" for a wall, "-" for a gap or "@" for an ingredient`;
  const help = `"." for any candy, ${colorRange(colors)} for one of the level's colours, ${others}`;
  return readRows(field, shape, symbols, help);
}

/** Reads a layer over the layout. `objection` says why a cell cannot take a symbol, if it cannot. */
function readLayer(
  field: Field,
  layout: string[][],
  symbols: string,
  help: string,
  objection: (row: number, col: number) => string | undefined,
): string[] | undefined {
  if (!field.given) return undefined;
  const drawn = readRows(field, [layout.length, layout[0].length], `.${symbols}`, help);
  const lines = drawn.map((line) => line.replaceAll('0', '.'));
  field.items('rows').forEach((line, row) => {
    for (let col = 0; col < lines[row].length; col++) {
      if (lines[row][col] === '.') continue;
      const held = isPlayable(layout[row][col]) ? objection(row, col) : 'a wall or a gap';
      if (held)
        line.fail(`Column ${col} holds ${held}. Write "." there, or change the other layer.`);
    }
  });
  return lines;
}

type Layers = Pick<Level, 'jelly' | 'frosting' | 'locks' | 'specials'>;

/** What a layer adds to a symbol of the `legend` is checked with the legend. */
export function readLayers(root: Field, lines: readonly string[], legend: string): Layers {
  const layout = symbolsOf(lines);
  const jelly = readLayer(root.get('jelly'), layout, DIGITS, LAYERS_HELP, () => undefined);
  const frosting = readLayer(root.get('frosting'), layout, DIGITS, LAYERS_HELP, (row, col) =>
    `.${legend}`.includes(layout[row][col]) ? undefined : 'a given candy or ingredient',
  );
  const noCandy = (row: number, col: number): string | undefined => {
    if (layout[row][col] === INGREDIENT_SYMBOL) return 'an ingredient, not a candy';
    return frosting && frosting[row][col] !== '.' ? 'frosting, not a candy' : undefined;
  };
  const locks = readLayer(root.get('locks'), layout, 'x', '"." for none, "x" for a lock', noCandy);
  const help = '"." for none, "-" or "|" for striped, "w" for wrapped, "b" for a colour bomb';
  const specials = readLayer(root.get('specials'), layout, '-|wb', help, noCandy);
  return { jelly, frosting, locks, specials };
}

export function readCell(field: Field, layout: string[][]): Position {
  const [row, col] = field.position([layout.length, layout[0].length]);
  if (!isPlayable(layout[row][col])) field.fail('This is a wall or a gap. Name a cell in play.');
  return [row, col];
}

export function readCells(field: Field, lines: readonly string[]): Position[] | undefined {
  if (!field.given) return undefined;
  const layout = symbolsOf(lines);
  return field
    .items(`a list of up to ${MAX_SIDE ** 2} cells, each [row, col]`, 0, MAX_SIDE ** 2)
    .map((item) => readCell(item, layout));
}

export function readRefill(field: Field, cols: number, colors: number): string[] | undefined {
  if (!field.given) return undefined;
  const symbols = COLOR_SYMBOLS.slice(1, colors + 1);
  return field
    .items(`a list of ${cols} texts, one for each column; "" leaves a column to chance`, cols, cols)
    .map((line) => checkSymbols(line, symbols, `the colours ${colorRange(colors)}`));
}
