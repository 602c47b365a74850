/** What a table's first rows say about all its rows, and the doubts that they raise. */
import type { Header } from './header';
import { countsFrom, separatorOf, splitFields, type Line, type Separator } from './lines';
import type { Reading } from '../cells/reading';

export interface TableLayout {
  readonly separator: Separator;
  /** The empty columns on the left, or nothing where tabs on the left are only indentation. */
  readonly margin?: number;
  /** Whether each row starts with a label. */
  readonly labelled: boolean;
  /** Whether the first row has decimals in every cell, so that `4,000` is likely to be 4. */
  readonly decimals: boolean;
}

/** The first cells of a row are enough here, and a row may be very long. */
function firstCells({ text }: Line, separator: Separator): string[] {
  const { cells } = splitFields(text.slice(0, 256), separator);
  return text.length > 256 && cells.length > 1 ? cells.slice(0, -1) : cells;
}

/** Rows with equally many tabs that start unevenly come from a sheet with empty cells. */
function hasHolesBetweenTabs(rows: Line[]): boolean {
  const indents = new Set(rows.map(({ text }) => text.search(/[^\t]/)));
  return indents.size > 1 && new Set(rows.map(({ text }) => text.split('\t').length)).size === 1;
}

function noteDoubts(reading: Reading, rows: Line[], separator: Separator, above?: Line): void {
  const line = rows[0].number;
  const first = firstCells(rows[0], separator);
  const undecided = reading.options.header === undefined && rows.length > 1;
  if (undecided && first.length > 1 && countsFrom(first) === 0) {
    const message =
      'Read the first row (0, 1, …) as data. If it is a header, pass { header: true }.';
    reading.noteOnce('header', line, message);
  }
  if (above && first.length > 1 && rows.length > 2) {
    const column = rows.map((row) => firstCells(row, separator)[0]);
    if ((countsFrom(column) ?? 2) <= 1) {
      const message =
        'Read the first column as data, though it counts the rows. If it holds labels, leave its header cell empty.';
      reading.noteOnce('labels', line, message);
    }
  }
  const bare = rows.every(({ text }) => /^\d+$/.test(text.trim()));
  if (bare && rows.some(({ text }) => text.trim().length > 1)) {
    const message = 'Read each line as one number. If each digit is a cell, pass { digits: true }.';
    reading.noteOnce('digits', line, message);
  }
}

export function countColumns(count: number): string {
  return count === 1 ? 'an empty column' : `${count} empty columns`;
}

/** `above` is the header, or else the last title. */
export function layOutTable(
  reading: Reading,
  rows: Line[],
  above?: Line,
  header?: Header,
): TableLayout {
  if (rows.length === 0) return { separator: ' ', margin: 0, labelled: false, decimals: false };
  const { number: line, text } = rows[0];
  const found = header?.separator ?? separatorOf(text) ?? separatorOf(rows.at(1)?.text ?? '');
  const sparse = (!found || found === '\t') && hasHolesBetweenTabs(rows);
  const separator = sparse ? '\t' : (found ?? ' ');
  const labelled = header?.labelled ?? false;
  const margins = rows.map((row) => splitFields(row.text.slice(0, 256), separator).margin);
  const hasMargin = (sparse || separator === ',' || separator === ';') && rows.length > 1;
  const margin = hasMargin ? Math.min(...margins) : 0;
  const isIndented = separator === '\t' && !header?.labelled && Math.min(...margins) > 0;
  if (margin > 0 || isIndented)
    reading.noteBlanks(line, `${countColumns(Math.min(...margins))} on the left`);
  if (labelled) reading.noteLabels(line);
  else if (!reading.options.listsPoints) noteDoubts(reading, rows, separator, above);
  const cells = firstCells(rows[0], separator).slice(labelled ? 1 : 0);
  const decimals = cells.every((cell) => /[.,]/.test(cell));
  const indents = separator === '\t' && !sparse;
  return { separator, margin: indents ? undefined : margin, labelled, decimals };
}
