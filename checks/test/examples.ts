import { expect } from 'vitest';

export interface Example {
  line: number;
  language: string;
  code: string;
  /** The `text` block right after it. */
  output?: string;
}

/** The blocks of a page that are meant to run: sh, js and ts, unless marked `no-run`. */
export function findExamples(markdown: string): Example[] {
  const blocks = [...markdown.matchAll(/^```(\w*)(.*)\n([^]*?)^```$/gm)];
  return blocks.flatMap((block, at) => {
    const [whole, language, marks, code] = block;
    if (!['sh', 'js', 'ts'].includes(language) || marks.includes('no-run')) return [];
    const next = blocks.at(at + 1);
    const adjoins = next && markdown.slice(block.index + whole.length, next.index).trim() === '';
    const output = adjoins && next[1] === 'text' ? next[3] : undefined;
    return [{ line: markdown.slice(0, block.index).split('\n').length, language, code, output }];
  });
}

const squeeze = (text: string) => text.replace(/\s+/g, '');

/** Holds what an example printed to its `text` block, and to each `console.log(…); // value`. */
export function expectPrinted({ code, output }: Example, printed: string) {
  const trimLines = (text: string) => text.replace(/ +$/gm, '');
  if (output !== undefined) expect(trimLines(printed)).toBe(trimLines(output));
  const lines = printed.split('\n').map(squeeze);
  let next = 0;
  for (const [, value] of code.matchAll(/console\.log\(.*\); \/\/ (.*)$/gm)) {
    next = endOf(squeeze(value), lines, next);
    expect(next, `${value} is not among the whole lines of:\n${printed}`).toBeGreaterThan(0);
  }
}

/** The end of the first run of whole lines from `from` on that spells `value`, or 0. */
function endOf(value: string, lines: string[], from: number) {
  for (let start = from; start < lines.length; start++) {
    for (let end = start, text = ''; end < lines.length && value.startsWith(text);) {
      text += lines[end++];
      if (text === value) return end;
    }
  }
  return 0;
}
