/** Boards whose candies are letters, words or emoji. Each gets the next number as it first appears. */
import { GridfallError, type Place } from '../errors';
import { MAX_SYMBOLS } from '../limits';
import { quote } from './quote';

/** A flag, or a character with its accents, skin tones and tags, and all that is joined to it. */
const GRAPHEME = String.raw`\p{RI}{2}|\S(?:[\p{M}\p{EMod}\u{e0020}-\u{e007f}]|\u200d\S)*`;
/** Nothing that a terminal obeys or a spreadsheet runs, and nothing that parts or wraps cells. */
const SYMBOL = String.raw`^(?:(?![\p{C}#"'\\,;|()[\]{}\d])(?:${GRAPHEME})|\p{L}[\p{L}\p{M}\d_-]*|:\w+:)$`;

// Patterns with Unicode classes are slow to compile, so they wait until a board needs them.
let patterns: { grapheme: RegExp; symbol: RegExp } | undefined;

function compiled(): NonNullable<typeof patterns> {
  return (patterns ??= { grapheme: new RegExp(GRAPHEME, 'gu'), symbol: new RegExp(SYMBOL, 'u') });
}

/** The characters of a text as a reader sees them, without its blanks. */
export function graphemesOf(text: string): RegExpExecArray[] {
  return [...text.matchAll(compiled().grapheme)];
}

export class SymbolTable {
  readonly symbols = ['.'];
  private readonly values = new Map(['', '.', '_', '-', '·'].map((empty) => [empty, 0]));

  valueOf(word: string, place?: Place): number {
    // An emoji is the same with or without the mark that asks for its coloured form.
    const key = word.replaceAll('\ufe0f', '').normalize();
    const known = this.values.get(key);
    if (known !== undefined) return known;
    if (
      word.length > 40 ||
      !compiled().symbol.test(word) ||
      /^(nan|null|none|undefined)$/i.test(word)
    ) {
      const remedy = 'A board holds numbers, or else letters, words or emoji with "." for empty.';
      throw new GridfallError('bad-cell', `${quote(word)} is not a candy. ${remedy}`, place);
    }
    if (this.symbols.length > MAX_SYMBOLS) {
      throw new GridfallError(
        'limit',
        `A board has ${MAX_SYMBOLS} different symbols at most. Use numbers.`,
        place,
      );
    }
    this.values.set(key, this.symbols.length);
    return this.symbols.push(word) - 1;
  }

  /** Whether these cells are more likely prose: words that never repeat, or one line that seldom does. */
  isProse(rows: number, cells: number): boolean {
    const kinds = this.symbols.length - 1;
    if (!this.symbols.some((symbol) => /[a-z]/.test(symbol))) return false;
    if (rows === 1) return 3 * kinds > 2 * cells;
    return kinds === cells && this.symbols.some((symbol) => symbol.length > 2);
  }
}

/** Above a board of words, only a colon tells a title. Above letters or emoji, any word in lower case does. */
export function isBoardTitle(text: string, next: string): boolean {
  const hasWord = (line: string): boolean => /[a-z]{3}/.test(line);
  return /^[^:]+:\s*$/.test(text) || (hasWord(text) && !hasWord(next) && next !== '.');
}
