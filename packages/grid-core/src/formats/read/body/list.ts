/** A grid in brackets or braces: JSON, NumPy, MATLAB, Mathematica, and most languages' arrays. */
import type { Form } from '../../../form';
import type { Work } from '../../../internal/work';
import {
  byteSet,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COMMA,
  OPEN_BRACE,
  OPEN_BRACKET,
  SEMICOLON,
  SPACE,
} from '../../ascii';
import { END, type Cursor } from '../bytes/cursor';
import { parseCell } from '../cells/number';
import type { Reading } from '../cells/reading';
import { scanRun } from '../cells/run';
import type { Tokens } from './tokens';

export const opens = (byte: number): boolean => byte === OPEN_BRACKET || byte === OPEN_BRACE;
export const closes = (byte: number): boolean => byte === CLOSE_BRACKET || byte === CLOSE_BRACE;

export class ListReader {
  private readonly cursor: Cursor;
  private readonly closers = byteSet(']};\r\n');
  /** What parts the cells. The first two cells settle it. */
  private separator?: typeof COMMA | typeof SPACE;

  /** With `mayWrap`, a line break in a list without rows is only a wrap, and starts no row. */
  constructor(
    private readonly reading: Reading,
    private readonly tokens: Tokens,
    private readonly mayWrap: boolean,
  ) {
    this.cursor = reading.cursor;
  }

  /** Reads from an opening bracket. A flat list leaves `reading.rows` at 0. */
  *read(): Work<Form> {
    const { reading } = this;
    const braces = this.cursor.peek() === OPEN_BRACE;
    const close = this.open();
    if (opens(yield* this.tokens.skipSpace())) {
      const commas = yield* this.readRows(close);
      if (braces) return { notation: 'mathematica' };
      const bare = this.separator === SPACE || (!this.separator && !commas && reading.rows > 1);
      return bare ? { notation: 'numpy' } : { notation: 'json', layout: 'nested' };
    }
    yield* this.readCells(close, true);
    if (reading.rows === 0 && this.separator === SPACE && !this.mayWrap) {
      const message =
        'Read the list as one row. If it holds several, pass { shape: [rows, cols] }.';
      reading.noteOnce('row', reading.start.line, message);
      reading.endRow();
    }
    if (reading.rows > 0 && reading.col > 0) reading.endRow();
    this.cursor.at++;
    if (reading.rows > 0 || this.separator === SPACE) return { notation: 'matlab' };
    return braces ? { notation: 'mathematica' } : { notation: 'json', layout: 'flat' };
  }

  /** Moves over an opening bracket, and gives the one that closes it. */
  private open(): number {
    return this.cursor.bytes[this.cursor.at++] === OPEN_BRACE ? CLOSE_BRACE : CLOSE_BRACKET;
  }

  /** Says whether commas part the rows. */
  private *readRows(close: number): Work<boolean> {
    const { cursor, tokens } = this;
    let commas = false;
    for (let byte = cursor.peek(); byte !== close;) {
      if (!opens(byte)) {
        if (cursor.look(3) === '...') parseCell(this.reading, '...', cursor.place(), false);
        tokens.expected(`a row or "${String.fromCharCode(close)}"`);
      }
      yield* this.readCells(this.open(), false);
      if (this.reading.store.count === 0) this.reading.failEmpty();
      this.reading.endRow();
      cursor.at++;
      byte = yield* tokens.skipSpace();
      if (byte !== COMMA) continue;
      commas = true;
      cursor.at++;
      byte = yield* tokens.skipSpace();
    }
    cursor.at++;
    return commas;
  }

  /** Reads up to `close`. In MATLAB's lists, `breaks`, a semicolon or a line break ends a row. */
  private *readCells(close: number, breaks: boolean): Work<void> {
    const { reading, cursor, tokens } = this;
    /** What came last: the start of a row, a comma, or a cell. */
    let last = 'start';
    for (;;) {
      if (this.separator === SPACE ? last !== 'comma' : this.separator && last !== 'cell') {
        const run = scanRun(reading, this.separator ?? COMMA, this.closers);
        if (run !== 'none') last = run === 'open' && this.separator === COMMA ? 'comma' : 'cell';
      }
      const breaksHere = breaks && last === 'cell' && (!this.mayWrap || reading.rows > 0);
      const byte = yield* tokens.skipSpace();
      if (byte === close) return;
      if (byte === COMMA) {
        if (last !== 'cell') parseCell(reading, '', cursor.place(), true);
        this.settleSeparator(COMMA);
        last = 'comma';
        cursor.at++;
      } else if (breaks && byte === SEMICOLON) {
        if (reading.col > 0) reading.endRow();
        last = 'start';
        cursor.at++;
      } else if (breaksHere && tokens.lineBreak && byte !== END) {
        reading.endRow(tokens.lineBreak);
        last = 'start';
      } else {
        yield* this.readCell(close, last === 'cell');
        last = 'cell';
      }
    }
  }

  private settleSeparator(found: typeof COMMA | typeof SPACE, place = this.cursor.place()): void {
    this.separator ??= found;
    if (this.separator === found) return;
    const fault =
      found === COMMA ? 'is the first comma between cells' : 'cell has no comma before it';
    const reason = `This ${fault}. Put commas between all cells, or between none.`;
    this.cursor.fail('syntax', reason, place);
  }

  private *readCell(close: number, afterCell: boolean): Work<void> {
    const { reading, cursor, tokens } = this;
    const place = cursor.place();
    const { offset } = cursor;
    if (opens(cursor.peek())) {
      const reason =
        'A list stands where a cell should. A grid has rows of cells, and no more levels.';
      cursor.fail('syntax', reason);
    }
    const word = yield* tokens.takeWord();
    if (cursor.offset === offset) tokens.expected(`a cell or "${String.fromCharCode(close)}"`);
    const digits = /^\d+[nL]$/.test(word) ? word.slice(0, -1) : word;
    if (/^\d+,\d+$/.test(word))
      cursor.fail('bad-cell', 'This cell holds a comma. Write plain digits.', place);
    const value = parseCell(reading, digits, place, this.separator === COMMA);
    if (afterCell) this.settleSeparator(SPACE, place);
    reading.add(value, place);
  }
}
