/**
 * Finds where the grid starts and which form it has. All guessing happens here, on the first lines
 * as strings, so that the readers of the body only stream bytes.
 */
import { HEAD_BYTES, HEAD_LINES } from '../../../limits';
import { quote } from '../../../text/quote';
import { findHeader } from './header';
import {
  isComment,
  isEmptyRow,
  isFence,
  isTitle,
  separatorOf,
  splitFields,
  type Line,
} from './lines';
import { isNumber } from '../cells/number';
import type { Reading } from '../cells/reading';
import { layOutTable, type TableLayout } from './table-layout';

export type DetectedForm = { readonly line: number } & (
  | { readonly kind: 'map' | 'digits' }
  /** `prefix` is what stands before the first bracket. */
  | { readonly kind: 'literal'; readonly prefix: string }
  | { readonly kind: 'table'; readonly layout: TableLayout }
);

const SAMPLE_ROWS = 8;

/** The lines of the window that are not blank, split off as they are asked for. */
class Head {
  private readonly lines: Line[] = [];
  private readonly matches: Iterator<RegExpExecArray, undefined>;
  private number = 0;

  constructor(
    text: string,
    private readonly complete: boolean,
  ) {
    this.matches = text.replaceAll('\u200b', ' ').matchAll(/([^\r\n]*)(\r\n?|\n|$)/g);
  }

  line(index: number): Line | undefined {
    while (this.lines.length <= index) {
      const { value } = this.matches.next();
      if (!value) break;
      const [, text, end] = value;
      this.number++;
      if (/\S/.test(text))
        this.lines.push({ number: this.number, text, whole: this.complete || end !== '' });
    }
    return this.lines.at(index);
  }

  /** The first few lines from `index` on that may be a table's rows. */
  rows(index: number, fenced: boolean): Line[] {
    const rows: Line[] = [];
    for (let next = index; rows.length < SAMPLE_ROWS && next < index + 4 * SAMPLE_ROWS; next++) {
      const line = this.line(next);
      if (!line || (fenced && isFence(line.text)) || (!line.whole && rows.length > 0)) break;
      if (![isComment, isEmptyRow, isFence].some((test) => test(line.text))) rows.push(line);
    }
    return rows;
  }
}

/** What stands before a literal's first bracket: nothing, an assignment, a label or a call. */
function literalPrefix(text: string): string | undefined {
  const start = text.slice(0, 400);
  if (/^\s*(\[\s*([[\]\d"'+−-]|\.\d|\.\.\.|\/\/|$)|\{)/.test(start)) return /^\s*/.exec(start)?.[0];
  if (/^\s*\[.*,/.test(start) && !/^\s*\[,\d/.test(start) && !isTitle(start)) return '';
  const opening = String.raw`(?=[[{]\s*(?:[[{]|[\d-].*[,; ]|["']?\w+["']?:|\/\/|$))`;
  const lead = String.raw`[=:(][\s*\`]*(?:new \w+(?:\[\])+\s*)?|\b(?:return|default) +|\``;
  return new RegExp(String.raw`^(?!\s*[\d#]).*?(?:${lead})${opening}`).exec(start)?.[0];
}

/** A row of a map, even one with a few wrong symbols, which must be refused and not skipped. */
function isMapRow(text: string): boolean {
  const marks = text.slice(0, 1000).replace(/[\s[\]]/g, '');
  const symbols = marks.replace(/[^.#WF]/g, '').length;
  return symbols > 0 && (2 * symbols > marks.length || /^\.(?!\d)/.test(marks));
}

/** `[1] 0 2`: a row of colour numbers that starts with the carrier. */
function startsWithCarrier(text: string): boolean {
  return /^\s*\[ *\d+ *\]\s*(\d|$)/.test(text);
}

/** `one,2,3` is a row with a word in it, though it would pass for a title. */
function isSpoiltRow(text: string): boolean {
  const separator = separatorOf(text) ?? ' ';
  const [, ...rest] = splitFields(text.slice(0, 1000), separator).cells;
  const counting = rest.every((cell, index) => Number(cell) === Number(rest[0]) + index);
  return (
    separator !== ' ' && rest.length > 1 && rest.every(isNumber) && !(counting && rest[0] === '0')
  );
}

function failWithoutGrid(reading: Reading, sawText: boolean): never {
  const { cursor } = reading;
  if (!cursor.drained) {
    const reason = `No grid starts in the first ${HEAD_BYTES} bytes. Remove what stands above it.`;
    cursor.fail('limit', reason);
  }
  if (!sawText) reading.failEmpty();
  return cursor.fail('empty', 'There is only text here, and no grid. Give rows of cells under it.');
}

export function detectForm(reading: Reading): DetectedForm {
  const { cursor, options } = reading;
  const head = new Head(cursor.look(HEAD_BYTES), cursor.drained);
  let comment: Line | undefined;
  let above: Line | undefined;
  let fenced = false;
  for (let index = 0; index <= HEAD_LINES; index++) {
    const current = head.line(index) ?? failWithoutGrid(reading, above !== undefined);
    const { number: line, text } = current;
    if (isFence(text) || isEmptyRow(text)) {
      fenced ||= isFence(text);
      reading.noteSkip(line, isFence(text) ? 'a code fence' : 'a row of empty cells');
      continue;
    }
    const next = head.line(index + 1)?.text ?? '.';
    const blankComment = text.trim() === '#' && !isMapRow(next) && !isFence(next);
    if (options.maps && isMapRow(text) && !blankComment) {
      if (!comment) return { kind: 'map', line };
      const reason = 'In a map, # is a cell and never starts a comment. Remove this line.';
      cursor.fail('bad-cell', reason, {
        line: comment.number,
        column: comment.text.indexOf('#') + 1,
      });
    }
    const carrier = options.maps && !options.shape && startsWithCarrier(text);
    const prefix = carrier ? undefined : literalPrefix(text);
    if (prefix !== undefined) return { kind: 'literal', line, prefix };
    if (isComment(text)) {
      comment ??= current;
      reading.noteSkip(line, `the comment ${quote(text.trim())}`);
      continue;
    }
    const below = head.rows(index + 1, fenced);
    const header =
      options.header === false ? undefined : findHeader(current, below, options.header === true);
    if (header) {
      reading.noteSkip(line, `the header ${quote(text.trim())}`);
      if (options.digits) return { kind: 'digits', line: line + 1 };
      return {
        kind: 'table',
        line: line + 1,
        layout: layOutTable(reading, below, current, header),
      };
    }
    if ((isTitle(text) && !isSpoiltRow(text)) || /^\s*[a-z]\w* *=\s*$/i.test(text)) {
      above = current;
      if (/^\s*#/.test(text)) comment ??= current;
      reading.noteSkip(line, `the title or header ${quote(text.trim())}`);
      continue;
    }
    if (options.digits) return { kind: 'digits', line };
    return { kind: 'table', line, layout: layOutTable(reading, [current, ...below], above) };
  }
  const reason = `No grid starts in the first ${HEAD_LINES} lines. Remove what stands above it.`;
  return cursor.fail('limit', reason);
}
