/** `crush` on a board of letters, words or emoji, which comes back in its own symbols. */
import { GridfallError, toRows, type Grid } from '@gridfall/grid-core';
import {
  graphemesOf,
  isBoardTitle,
  openGrid,
  quote,
  SymbolTable,
} from '@gridfall/grid-core/internal';

/** Rows of symbols, each an array or a string. */
export type SymbolBoard = readonly (readonly string[])[] | readonly string[];

interface Opened {
  readonly grid: Grid;
  readonly restore: (grid: Grid) => unknown;
}

function openRows(rows: readonly unknown[], shape?: Grid['shape']): Opened {
  const first = rows.find((row) => typeof row === 'string')?.trim() ?? '';
  if (first && isBoardTitle(first, typeof rows[1] === 'string' ? rows[1] : '.')) {
    throw new GridfallError(
      'bad-cell',
      `${quote(first)} is a title or a header. Remove it, or use readGrid with { symbols: true }.`,
    );
  }
  const separator = /[;\t,]/.exec(first)?.[0] ?? (first.includes(' ') ? ' ' : '');
  const split = (row: string): string[] =>
    separator
      ? row.trim().split(separator === ' ' ? /\s+/ : separator)
      : graphemesOf(row).map(([word]) => word);
  const table = new SymbolTable();
  const cells = rows.map((row) => {
    const words: unknown = typeof row === 'string' ? split(row) : row;
    // What is no row of strings is left for `openGrid` to refuse.
    return Array.isArray(words) ? words.map((word) => table.valueOf(String(word).trim())) : words;
  });
  const { grid } = openGrid(cells as number[][], { shape });
  if (first && table.isProse(grid.shape[0], grid.data.length)) {
    throw new GridfallError('bad-cell', 'This is text, and no board. Give rows of candies.');
  }
  const restore = (result: Grid): unknown[] =>
    toRows(result).map((row, at) => {
      const words = row.map((cell) => table.symbols[Number(cell)]);
      return typeof rows[at] === 'string' ? words.join(separator) : words;
    });
  return { grid, restore };
}

const isWord = (cell: unknown): boolean =>
  typeof cell === 'string' && !/^[\s[{"]*[-+−]?\.?\d|^\s*[[{]/.test(cell);

/** Nothing, for a board of numbers. */
export function openSymbols(input: unknown, shape?: Grid['shape']): Opened | undefined {
  if (typeof input !== 'string') {
    if (!Array.isArray(input)) return undefined;
    const first: unknown = Array.isArray(input[0]) ? input[0][0] : input[0];
    return typeof first === 'string' && isWord(first) ? openRows(input, shape) : undefined;
  }
  if (!isWord(input) || /\b\d|^\s*$/.test(input)) return undefined;
  const { grid, restore } = openRows(input.trim().split(/\s*[\r\n]/), shape);
  const end = /[\r\n]$/.test(input) ? '\n' : '';
  return { grid, restore: (result) => (restore(result) as string[]).join('\n') + end };
}
