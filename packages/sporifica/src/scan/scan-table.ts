/** A scan's rows as CSV, and the way back: from a list of rules, or from an earlier scan. */
import { GridfallError, isGridfallError } from '@gridfall/grid-core';
import { badOption } from '../options';
import { compileRule } from '../rule';
import type { ScanRow } from './scan';

const RESULTS = ['highway', 'cycle', 'undecided', 'out of memory'];

/** A header line, and a line a row. */
export function formatScan(rows: readonly ScanRow[]): string {
  const lines = rows.map(({ rule, result, period, onset, drift, extent, bursts }) => {
    const cell = rule.includes(',') ? `"${rule}"` : rule;
    return `${[cell, result, period, onset, drift?.[0], drift?.[1], ...extent, bursts].join()}\n`;
  });
  return `rule,result,period,onset,drift_rows,drift_cols,rows,cols,bursts\n${lines.join('')}`;
}

/** Separators inside quotes or a turmite's braces belong to the cell. */
function cellsOf(line: string): string[] {
  const cells = `,${line}`.matchAll(/[,;\t] *(?:"([^"]*)"|({[\d\s{},]*})|([^,;\t]*))/g);
  return Array.from(cells, (match) => (match.at(1) ?? match.at(2) ?? match[3]).trim());
}

function checkedRule(rule: string, line: number, text: string): string {
  try {
    return compileRule(rule).name;
  } catch (error) {
    if (!isGridfallError(error)) throw error;
    const column = Math.max(text.indexOf(rule), 0) + 1;
    throw new GridfallError(error.code, error.reason, { line, column });
  }
}

function undecidedInJson(text: string): string[] {
  let rows: unknown;
  try {
    rows = (JSON.parse(text) as { rows?: unknown }).rows;
  } catch {
    // It is refused below, like JSON of any other shape.
  }
  if (!Array.isArray(rows)) {
    throw new GridfallError('syntax', 'This JSON is not the result of a scan. List a rule a line.');
  }
  const undecided = (rows as (ScanRow | null)[]).filter((row) => row?.result === 'undecided');
  return undecided.map((row) => compileRule((row as ScanRow).rule).name);
}

/**
 * The rules in a text that has one a line, where `#` starts a comment.
 * Of an earlier scan, as CSV or JSON, it gives the rules that were undecided.
 */
export function readRules(text: string): string[] {
  if (typeof text !== 'string') badOption('Pass the list of rules as a string.');
  if (/^\s*{\s*"/.test(text)) return undecidedInJson(text.trim());
  const rules = [];
  let header: string[] | undefined;
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const content = line.replace(/#.*|```.*/, '').replace(/[^\S\t]/g, ' ');
    if (/^[\s,;"]*$/.test(content)) continue;
    const cells = cellsOf(content);
    const names = cells.map((cell) => cell.toLowerCase());
    const place = { line: index + 1, column: 1 };
    if (!header && rules.length === 0 && names.includes('rule')) {
      header = names;
    } else if (!header) {
      const listed = content.replace(/^[\s"]+|[\s",;]+$/g, '');
      if (/^\w+\s+\w/.test(listed)) {
        throw new GridfallError(
          'bad-rule',
          'Put one rule on a line, and "#" before a remark.',
          place,
        );
      }
      rules.push(checkedRule(listed, place.line, line));
    } else {
      const result = header.includes('result') ? names[header.indexOf('result')] : 'undecided';
      if (!RESULTS.includes(result)) {
        throw new GridfallError(
          'syntax',
          `The result must be one of ${RESULTS.join(', ')}.`,
          place,
        );
      }
      if (result === 'undecided')
        rules.push(checkedRule(cells[header.indexOf('rule')], place.line, line));
    }
  }
  if (header || rules.length > 0) return rules;
  throw new GridfallError('empty', 'There are no rules here. List one a line, such as LLRR.');
}
