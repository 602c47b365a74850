import type { BatchRecord } from '@gridfall/node';
import { formatScan, type ScanOptions, type ScanRow, type ScanSummary } from '@gridfall/sporifica';
import type { Report } from '../io/report';
import { printNote } from '../terminal/messages';

export function scanReport(
  { result, rows }: BatchRecord<ScanSummary, ScanRow>,
  { bursts }: ScanOptions,
): Report {
  const { rules, highways, cycles, undecided, outOfMemory } = result;
  printNote(
    `Rules: ${rules}. Highways: ${highways}. Cycles: ${cycles}. Undecided: ${undecided}. Out of memory: ${outOfMemory}.`,
  );
  const table = (): string => formatScan(rows);
  return { json: { bursts, ...result, rows }, text: table, files: { csv: table } };
}
