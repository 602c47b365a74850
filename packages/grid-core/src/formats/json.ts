/** JSON whose integers keep every digit, which `JSON.parse` cannot do. */
import { GridfallError, type ErrorCode } from '../errors';
import { MAX_DIGITS, MAX_NESTING } from '../limits';
import { quote } from '../text/quote';
import { placeAt } from '../text/source';

class JsonParser {
  private offset = 0;
  private readonly space = /\s*/y;
  private readonly word = /[^\s[\]{},:"]*/y;

  constructor(private readonly text: string) {}

  document(): unknown {
    const value = this.value(0);
    if (this.peek()) this.expected('the end of the text');
    return value;
  }

  private fail(reason: string, code: ErrorCode = 'syntax'): never {
    throw new GridfallError(code, reason, placeAt(this.text, this.offset));
  }

  private look(pattern: RegExp): string {
    pattern.lastIndex = this.offset;
    return pattern.exec(this.text)?.[0] ?? '';
  }

  private peek(): string {
    const code = this.text.charCodeAt(this.offset);
    if (code <= 32 || code > 127) this.offset += this.look(this.space).length;
    return this.text.charAt(this.offset);
  }

  private accept(char: string): boolean {
    const found = this.peek() === char;
    if (found) this.offset++;
    return found;
  }

  private expected(wanted: string): never {
    const found = this.look(this.word) || this.peek();
    this.fail(`Expected ${wanted}, but found ${found ? quote(found) : 'the end of the text'}.`);
  }

  private value(depth: number): unknown {
    const char = this.peek();
    if (char === '"') return this.string();
    if (char !== '[' && char !== '{') return this.scalar();
    if (depth >= MAX_NESTING)
      this.fail(`JSON may nest ${MAX_NESTING} levels deep at most.`, 'limit');
    this.offset++;
    if (char === '[') return this.items(']', () => this.value(depth + 1));
    const seen = new Set<string>();
    return Object.fromEntries(this.items('}', () => [this.key(seen), this.value(depth + 1)]));
  }

  private items<Item>(close: string, readItem: () => Item): Item[] {
    const items: Item[] = [];
    if (this.accept(close)) return items;
    do {
      if (this.peek() === close && items.length > 0) {
        this.fail(`JSON allows no comma before "${close}". Remove it.`);
      }
      items.push(readItem());
    } while (this.accept(','));
    if (!this.accept(close)) this.expected(`"," or "${close}"`);
    // A list that grew keeps room for 17 items, and a replay has two short ones for each move.
    return items.length < 16 ? items.slice() : items;
  }

  private key(seen: Set<string>): string {
    if (this.peek() !== '"') this.expected('a name in double quotes');
    const start = this.offset;
    const key = this.string();
    if (seen.has(key)) {
      this.offset = start;
      this.fail(`The field ${quote(key)} is given twice. Keep one.`);
    }
    seen.add(key);
    if (!this.accept(':')) this.expected('":"');
    return key;
  }

  private string(): string {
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

  private scalar(): unknown {
    const word = this.look(this.word);
    if (!/^(-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|true|false|null)$/.test(word)) {
      this.expected('a JSON value');
    }
    const value = JSON.parse(word) as unknown;
    const big = !Number.isSafeInteger(value) && /^-?\d+$/.test(word);
    if (big ? word.replace('-', '').length > MAX_DIGITS : Math.abs(Number(value)) === Infinity) {
      this.fail(`${quote(word)} is too large. Write at most ${MAX_DIGITS} plain digits.`, 'limit');
    }
    this.offset += word.length;
    return big ? BigInt(word) : value;
  }
}

/** Parses JSON. An integer in plain digits is a number up to 2^53-1, and a bigint beyond. */
export function parseJson(text: string): unknown {
  if (typeof text !== 'string') throw new GridfallError('bad-option', 'Pass JSON as a string.');
  return new JsonParser(text.replace(/^\uFEFF/, '')).document();
}
