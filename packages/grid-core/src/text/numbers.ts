/** The strict reader and writer of the entries: clean tables and JSON, with no line skipped. */
import type { Form } from '../form';
import { toRows, type Grid, type Shape } from '../grid';
import { quote } from './quote';
import { Source, type ParsedText } from './source';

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
  return source.finish({ notation: 'table', separator }, given);
}

function parseJson(source: Source, given?: Shape): ParsedText {
  const tokens = source.text.matchAll(/[[\]{},:]|[^\s[\]{},:]+|$/g);
  let token = '';
  let offset = 0;
  const advance = (): void => {
    ({ 0: token, index: offset } = tokens.next().value as RegExpExecArray);
  };
  const accept = (wanted: string): boolean => token === wanted && (advance(), true);
  const refuse = (wanted: string): never =>
    source.fail('syntax', `Expected ${wanted}, not ${token ? quote(token) : 'the end'}.`, offset);
  const expect = (wanted: string): boolean => accept(wanted) || refuse(wanted);
  /** Reads up to the closing bracket, and gives its offset. */
  const items = (readItem: () => void, close = ']'): number => {
    while (token !== close) {
      if (!token) refuse(close);
      readItem();
      if (!accept(',')) break;
    }
    const end = offset;
    expect(close);
    return end;
  };
  const cells = (into: Source): number =>
    items(() => {
      into.addNumber(token, offset);
      advance();
    });

  advance();
  let layout: 'nested' | 'flat' | 'shaped' = 'shaped';
  const sides = new Source(source.text);
  if (accept('{')) {
    items(() => {
      const into = accept('"shape"') ? sides : source;
      if (into === source && !accept('"data"')) refuse('"shape" or "data"');
      if (into.cells.length > 0) refuse('each field once');
      expect(':');
      expect('[');
      cells(into);
    }, '}');
  } else {
    expect('[');
    layout = token === '[' ? 'nested' : 'flat';
    if (layout === 'flat') cells(source);
    else items(() => expect('[') && source.endRow(cells(source)));
  }
  if (token) refuse('the end');
  const form: Form = { notation: 'json', layout };
  if (layout === 'nested' || source.cells.length === 0) return source.finish(form, given);
  const stated = sides.cells.length > 0 ? sides.cells : given;
  if (!stated) {
    const reason = 'A flat list needs a shape. Pass { shape: [rows, cols] }.';
    source.fail('bad-shape', reason, source.offsets[0]);
  }
  return source.finish(form, given, stated);
}

export function parseNumbers(text: string, given?: Shape): ParsedText {
  const source = new Source(text.replace(/^\uFEFF/, ''));
  return (/^\s*[[{]/.test(text) ? parseJson : parseTable)(source, given);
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
