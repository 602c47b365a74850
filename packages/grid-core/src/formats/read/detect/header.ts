/**
 * Whether a line is a table's header, and whether it marks a column of row labels.
 * A title of two words above three columns is also "one cell short", and a wrong guess would drop
 * data. So a short header needs one more sign that the first column holds labels.
 */
import { GridfallError } from '../../../errors';
import { isCell, isNumber } from '../cells/number';
import { countsFrom, isLabel, isTitle, separatorOf, splitFields, startsWithNumber } from './lines';
import type { Fields, Line, Separator } from './lines';

export interface Header {
  readonly separator: Separator;
  /** Whether each row starts with a label. */
  readonly labelled: boolean;
}

interface Evidence {
  readonly text: string;
  readonly separator: Separator;
  readonly head: Fields;
  readonly row: Fields;
  /** The first cell of each of the first rows. */
  readonly labels: string[];
  readonly corner: boolean;
  readonly indented: boolean;
}

function wordsMarkLabels(evidence: Evidence): boolean {
  const { text, separator, head, row, labels, corner, indented } = evidence;
  if (corner || !isCell(labels[0]) || (head.quoted && row.quoted)) return true;
  const counting = (countsFrom(labels) ?? 2) <= 1;
  if (head.cells.length === 1) return counting && (indented || !isTitle(text));
  if (head.quoted || !isTitle(text) || head.cells.every((cell) => /\d$/.test(cell))) return true;
  if (/[:.]\s*$/.test(text)) return false;
  return (
    (counting && (indented || labels.length > 3)) || (separator !== ' ' && !/[,;] /.test(text))
  );
}

function numbersMarkLabels({ head, row, labels, corner, indented }: Evidence): boolean {
  const firstCol = countsFrom(head.cells);
  const firstRow = countsFrom(labels);
  if (firstCol === undefined) return false;
  const words = !labels.some(isCell);
  const fromZero = firstCol === 0 && head.cells.length > 1;
  if (corner) {
    const counting = firstRow !== undefined && (firstRow <= 1 || labels.length > 1);
    return words || counting || (fromZero && head.cells.length > 2);
  }
  if (head.quoted && row.quoted) return words || firstRow !== undefined;
  if (indented) return firstCol <= 1 && (words || (firstRow ?? 2) <= 1);
  return (fromZero || (firstCol === 1 && labels.length > 1)) && (words || firstRow === firstCol);
}

/** Whether these are a table's rows, and not more titles above a grid in some other form. */
function areRows(starts: string[][]): boolean {
  const hasWordLabel = ([label, cell]: string[]): boolean =>
    !isCell(label) && /^(\[\d+,\]$|[^[{.#])/.test(label) && isCell(cell);
  return isCell(starts[0][0]) || starts.every(hasWordLabel);
}

/** Under a header that names the last column, a row's last separator is not just a trailing one. */
function checkFilled(head: Fields, row: Fields, { number, text, whole }: Line): void {
  const named = head.margin + head.cells.length;
  if (whole && row.width === named && row.margin + row.cells.length < named) {
    const reason =
      'This cell is empty, though the header names its column. Write 0 in it, or pass { blanks: true }.';
    throw new GridfallError('bad-cell', reason, { line: number, column: text.length + 1 });
  }
}

/** `below` holds the next few lines. `forced` says that the table is known to have a header. */
export function findHeader(line: Line, below: Line[], forced: boolean): Header | undefined {
  const { text } = line;
  const numeric = startsWithNumber(text);
  if (below.length === 0)
    return forced && numeric ? { separator: ' ', labelled: false } : undefined;
  const separator = separatorOf(below[0].text) ?? ' ';
  const start = splitFields(text.slice(0, 100), separator).cells;
  if (!forced && isNumber(start[0]) && countsFrom(start.slice(0, 3)) === undefined)
    return undefined;

  const head = splitFields(text, separator);
  const row = splitFields(below[0].text, separator);
  const starts = below.map((next) => splitFields(next.text.slice(0, 200), separator).cells);
  const labels = starts.map((cells) => cells[0]);
  if (!areRows(starts) && !(forced && numeric)) return undefined;

  const corner = head.margin > row.margin;
  const indented = text.search(/\S/) > below[0].text.search(/\S/);
  const short = below[0].whole ? head.cells.length === row.cells.length - 1 : corner;
  const words = head.cells.every((cell) => isLabel(cell) || (corner && cell && !isCell(cell)));
  if (words || (corner && countsFrom(head.cells) === 0)) checkFilled(head, row, below[0]);
  if (words && corner && head.cells.length > 1 && !short && separator !== '\t') {
    return { separator, labelled: true };
  }
  if (short && head.margin >= row.margin) {
    const evidence = { text, separator, head, row, labels, corner, indented };
    const labelled = forced
      ? corner || words || countsFrom(head.cells) !== undefined
      : (words ? wordsMarkLabels : numbersMarkLabels)(evidence);
    if (labelled) return { separator, labelled };
  }
  const fits = head.cells.length === row.cells.length || !below[0].whole;
  const isHeader = forced ? fits || !isTitle(text) : words && fits && !isTitle(text);
  return isHeader ? { separator, labelled: false } : undefined;
}
