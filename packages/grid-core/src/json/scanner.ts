/** The tokens of JSON. Documents, the places of their fields and strict grids are all read with it. */
import { GridfallError, type ErrorCode } from '../errors';
import { placeAt } from '../text/place';
import { quote } from '../text/quote';

const SPACE = /\s*/y;
const WORD = /[^\s[\]{},:"]*/y;

export class JsonScanner {
  offset = 0;

  /** With `trailingCommas`, a comma may stand before a closing bracket. */
  constructor(
    private readonly text: string,
    private readonly trailingCommas = false,
  ) {}

  fail(reason: string, code: ErrorCode = 'syntax', offset = this.offset): never {
    throw new GridfallError(code, reason, placeAt(this.text, offset));
  }

  private look(pattern: RegExp): string {
    pattern.lastIndex = this.offset;
    return pattern.exec(this.text)?.[0] ?? '';
  }

  /** Moves over space, and gives the next character, or '' at the end. */
  peek(): string {
    const code = this.text.charCodeAt(this.offset);
    if (code <= 32 || code > 127) this.offset += this.look(SPACE).length;
    return this.text.charAt(this.offset);
  }

  /** The number or bare word that comes next, without moving over it. */
  word(): string {
    this.peek();
    return this.look(WORD);
  }

  accept(char: string): boolean {
    const found = this.peek() === char;
    if (found) this.offset++;
    return found;
  }

  expected(wanted: string): never {
    const found = this.word() || this.peek();
    this.fail(`Expected ${wanted}, but found ${found ? quote(found) : 'the end of the text'}.`);
  }

  expect(char: string): void {
    if (!this.accept(char)) this.expected(`"${char}"`);
  }

  expectEnd(): void {
    if (this.peek()) this.expected('the end of the text');
  }

  /** Reads what follows an opening bracket, up to and with `close`. */
  items(close: string, readItem: () => void): void {
    if (this.accept(close)) return;
    do {
      if (!this.peek()) this.expected(`an item or "${close}"`);
      if (this.peek() !== close) readItem();
      else if (!this.trailingCommas)
        this.fail(`JSON allows no comma before "${close}". Remove it.`);
    } while (this.accept(','));
    if (!this.accept(close)) this.expected(`"," or "${close}"`);
  }

  /** Reads an object's fields after its opening brace. `readValue` is told where each name began. */
  fields(readValue: (name: string, offset: number) => void): void {
    const seen = new Set<string>();
    this.items('}', () => {
      if (this.peek() !== '"') this.expected('a name in double quotes');
      const { offset } = this;
      const name = this.string();
      if (seen.has(name))
        this.fail(`The field ${quote(name)} is given twice. Keep one.`, 'syntax', offset);
      seen.add(name);
      this.expect(':');
      readValue(name, offset);
    });
  }

  /** Reads from an opening quote. */
  string(): string {
    const { text, offset } = this;
    let end = offset + 1;
    while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1;
    try {
      const value = JSON.parse(text.slice(offset, end + 1)) as string;
      this.offset = end + 1;
      return value;
    } catch {
      this.fail('This string is not closed on its line, or has a bad escape or control character.');
    }
  }
}
