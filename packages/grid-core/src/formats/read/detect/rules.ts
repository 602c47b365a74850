/**
 * How programs print tables. There is one rule: bars part the cells, and a line of nothing but
 * ruling is no row. That covers Markdown, boxes in ASCII or Unicode, and LaTeX.
 */

/** Each is one character, so that a line keeps its columns when they are replaced. */
const BAR = /[|│┃║┆┊&⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠]/g;

export const hasBars = (text: string): boolean => text.search(BAR) >= 0;

export function isRule(text: string): boolean {
  if (/^\s*\\(hline|(top|mid|bottom)rule)\s*$/.test(text)) return true;
  return /^[-=+:|\s\u2500-\u257f]*$/.test(text) && /[-=─━═╌]/.test(text);
}

/** A ruled row with semicolons between its cells, and blanks for the bars at its ends. */
export function withoutBars(text: string): string {
  const row = text
    .replace(/\\\\(\s*\\hline)?\s*$/, '')
    .replace(BAR, ';')
    .trimEnd();
  const start = row.search(/\S/);
  // A table that has a bar only between cells may start with an empty one.
  if (row[start] !== ';' || !row.endsWith(';')) return row;
  return `${row.slice(0, start)} ${row.slice(start + 1, -1)}`;
}
