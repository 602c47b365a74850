/** The strict reader and writer of the entries: clean tables and JSON, with no line skipped. */
import type { Form } from '../form';
import { toRows, type Grid, type Shape } from '../grid';
import { JsonScanner } from '../json/scanner';
import { quote } from './quote';
import { Source, type NumberRules, type ParsedText } from './source';

function parseTable(source: Source, given?: Shape): ParsedText {
  const { text } = source;
  // Semicolons and tabs outrank commas, but a tab beside a comma or at a line's end is padding.
  const tab = /\d *\t+ *\d/.test(text) ? '\t' : undefined;
  const separator = text.includes(';') ? ';' : (tab ?? (text.includes(',') ? ',' : ' '));
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) {
    const trimmed = line.trimEnd();
    let offset = index;
    for (const field of trimmed.split(separator === ' ' ? /\s/ : separator)) {
      const word = field.trim();
      const start = offset + field.indexOf(word);
      if (separator === ',' && /^0\d/.test(word)) {
        const reason = `${quote(word)} has a leading zero. Write numbers without grouping.`;
        source.fail('bad-cell', reason, start);
      }
      if (word || separator !== ' ') source.addNumber(word, start);
      offset += field.length + 1;
    }
    source.endRow(index + trimmed.length);
  }
  return source.toGrid({ notation: 'table', separator }, given);
}

function parseLists(source: Source, given?: Shape): ParsedText {
  const json = new JsonScanner(source.text, true);
  /** Reads what follows a "[", and gives the offset of its "]". */
  const readCells = (into: Source): number => {
    json.items(']', () => {
      const word = json.word() || json.peek();
      into.addNumber(word, json.offset);
      json.offset += word.length;
    });
    return json.offset - 1;
  };
  let layout: 'nested' | 'flat' | 'shaped' = 'shaped';
  const sides = new Source(source.text);
  if (json.accept('{')) {
    json.fields((name, offset) => {
      if (name !== 'shape' && name !== 'data') {
        json.fail(`Expected "shape" or "data", but found ${quote(name)}.`, 'syntax', offset);
      }
      json.expect('[');
      readCells(name === 'shape' ? sides : source);
    });
  } else {
    json.expect('[');
    layout = json.peek() === '[' ? 'nested' : 'flat';
    if (layout === 'flat') readCells(source);
    else {
      json.items(']', () => {
        json.expect('[');
        source.endRow(readCells(source));
      });
    }
  }
  json.expectEnd();
  const form: Form = { notation: 'json', layout };
  if (layout === 'nested' || source.cells.length === 0) return source.toGrid(form, given);
  const stated = sides.cells.length > 0 ? sides.cells : given;
  if (!stated) {
    const reason = 'A flat list needs a shape. Pass { shape: [rows, cols] }.';
    source.fail('bad-shape', reason, source.offsets[0]);
  }
  return source.toGrid(form, given, stated);
}

export function parseNumbers(text: string, given?: Shape, rules?: NumberRules): ParsedText {
  const source = new Source(text.replace(/^\uFEFF/, ''), rules);
  return (/^\s*[[{]/.test(text) ? parseLists : parseTable)(source, given);
}

/** Writes a grid in a form that `parseNumbers` gave, with no final newline. */
export function formatNumbers(grid: Grid, form: Form): string {
  const join = (separator: string, between: string): string =>
    toRows(grid)
      .map((row) => row.join(separator))
      .join(between);
  if (form.notation === 'table') return join(form.separator, '\n');
  const layout = 'layout' in form && form.layout;
  if (layout === 'nested') return `[[${join(',', '],[')}]]`;
  const flat = `[${grid.data.join()}]`;
  return layout === 'flat' ? flat : `{"shape":[${grid.shape.join()}],"data":${flat}}`;
}
