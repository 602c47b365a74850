/** The names, numbers and dictionaries that Python prints, and JSON's. */
import { GridfallError, type ErrorCode } from '@gridfall/grid-core';
import { parseCount } from '@gridfall/grid-core/formats';
import { MAX_DIGITS, placeAt, quote, type Field } from '@gridfall/grid-core/internal';

const NAME =
  /(?:\w*\((?:[^()\r\n]|\([^()\r\n]*\))*\)|"(?:[^"\\\r\n]|\\.)*"|'(?:[^'\\\r\n]|\\.)*')/y;
const WORD = { line: /[^\s,;{][^\s,;]*/y, literal: /[^\s,:[\]{}]+/y };
const GAP = { line: /[^\S\r\n]*(?:[,;][^\S\r\n]*)?(?:#(?=\s).*)?/y, literal: /(?:\s|#.*)*/y };
const MOST_NESTING = 32;

/** Tuples are spaced as Python prints them, so that (0,1) and (0, 1) are one vertex. */
export function spellName(name: string): string {
  return name.startsWith('(') ? name.replace(/\s*,\s*(?!\))/g, ', ') : name;
}

/** A vertex as a caller gives it: text, a number, or a tuple as an array. */
export function nameOf(field: Field): string {
  const { value } = field;
  if (typeof value === 'number' || typeof value === 'bigint') return String(value);
  if (Array.isArray(value)) return `(${field.items('a tuple').map(nameOf).join(', ')})`;
  return spellName(field.text("a vertex's name or number"));
}

export class Scanner {
  offset = 0;
  /** Where the latest word began. */
  start = 0;

  constructor(readonly text: string) {}

  fail(reason: string, code: ErrorCode = 'syntax', offset = this.start): never {
    throw new GridfallError(code, reason, placeAt(this.text, offset));
  }

  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    if (!pattern.test(this.text)) return undefined;
    return this.text.slice(this.offset, (this.offset = pattern.lastIndex));
  }

  /** Moves over space, within the line or not, and gives the next character. */
  peek(within: keyof typeof GAP = 'literal'): string {
    this.take(GAP[within]);
    return this.text.charAt((this.start = this.offset));
  }

  accept(char: string): boolean {
    const found = this.peek() === char;
    if (found) this.offset++;
    return found;
  }

  expected(wanted: string): never {
    const found = this.text.slice(this.offset, this.offset + 20).split(/\s/)[0];
    this.fail(
      `Expected ${wanted}, but found ${found ? quote(found) : 'no more'}.`,
      'syntax',
      this.offset,
    );
  }

  /** A word, a string in quotes or a tuple, if one comes next. */
  word(within: keyof typeof WORD = 'literal'): string | undefined {
    this.peek(within);
    const whole = this.take(NAME);
    if (whole === undefined) return this.take(WORD[within]);
    if (!/^["']/.test(whole)) return spellName(whole);
    const escaped = (_: string, hex?: string, char = ''): string =>
      hex
        ? String.fromCharCode(parseInt(hex.slice(1), 16))
        : ({ n: '\n', t: '\t', r: '\r' }[char] ?? char);
    return spellName(whole.slice(1, -1).replace(/\\(?:(u[\da-f]{4}|x[\da-f]{2})|(.))/gi, escaped));
  }

  /** A word as a whole number. It may be written 3, 3.0, 1e6, 2^80 or np.int64(3). */
  integer(word: string | undefined, what: string, mostDigits = MAX_DIGITS): number | bigint {
    if (word === undefined) this.expected(what);
    if (/^-?\d{1,15}$/.test(word)) return Number(word) + 0;
    const [, sign, count] = /^(?:[\w.]+\()?(-?)(.*?)(?:\.0?)?\)?$/s.exec(word) ?? [];
    if (/^\d+$/.test(count) && count.length > mostDigits)
      this.fail(`A number may have ${mostDigits} digits at most.`, 'limit');
    try {
      return (/^\d+$/.test(count) ? BigInt(count) : parseCount(count)) * (sign ? -1n : 1n);
    } catch {
      this.fail(`Found ${quote(word)} for ${what}. Write a whole number.`, 'bad-cell');
    }
  }

  /** After an opening bracket: pauses before each item, which the caller reads, up to `close`. */
  *items(close: string): Generator<void, void, void> {
    while (!this.accept(close)) {
      yield;
      if (!this.accept(',') && this.peek() !== close) this.expected(`"," or "${close}"`);
    }
  }

  /** After an opening brace: gives each key, and the caller reads its value. */
  *keys(): Generator<string, void, void> {
    for (const items = this.items('}'); !items.next().done;) {
      const key = this.word() ?? this.expected('a name');
      const { start } = this;
      if (!this.accept(':')) this.expected('":"');
      this.start = start;
      yield key;
    }
  }

  skipValue(depth = 0): void {
    if (depth > MOST_NESTING) this.fail(`Values may nest ${MOST_NESTING} deep at most.`, 'limit');
    const inner = this.accept('{') ? this.keys() : this.accept('[') ? this.items(']') : undefined;
    if (!inner && this.word() === undefined) this.expected('a value');
    while (inner && !inner.next().done) this.skipValue(depth + 1);
  }

  /** Moves to the first word of the next line that has one and is no comment. Says whether there is such a line. */
  nextLine(): boolean {
    this.take(/(?:\s|[,;]+(?=\s*$)|(?!#[A-Z/\d]+[!?]|#N\/A)[#%].*)*/my);
    this.start = this.offset;
    if (this.take(/[,;#]/y))
      this.fail(
        "This line starts with an empty field, or with a spreadsheet's error. Put a vertex there.",
      );
    return this.offset < this.text.length;
  }

  isAtLineEnd(): boolean {
    return /^[\r\n]?$/.test(this.peek('line'));
  }

  /** Moves over a brace that opens the text, after any assignment. */
  opensDictionary(): boolean {
    this.nextLine();
    return this.take(/(?:\w+\s*=\s*)?\{/y) !== undefined;
  }

  expectEnd(): void {
    if (this.peek()) this.expected('the end of the text');
  }
}
