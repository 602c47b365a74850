import { asText } from './messages';

/** Rows as aligned columns: the first to the left, the rest to the right. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map((cell) => asText(cell).replaceAll('\n', ' ')));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, col) => (widths[col] = Math.max(widths.at(col) ?? 0, cell.length)));
  }
  const align = (cell: string, col: number): string =>
    col === 0 ? cell.padEnd(widths[col]) : cell.padStart(widths[col]);
  return cells.map((row) => `${row.map(align).join('  ').trimEnd()}\n`).join('');
}
