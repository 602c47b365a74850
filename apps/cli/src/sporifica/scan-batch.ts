import { formatScan, scanBatch, type ScanRow, type ScanSummary } from '@gridfall/sporifica';
import type { BatchKind } from '../batch/kind';
import { printNote } from '../terminal/messages';
import type { Thumbnails } from './thumbnails';

export interface ScanJob {
  readonly colors?: number;
  readonly rules?: readonly string[];
  readonly bursts: number;
  readonly sample?: number;
  readonly seed?: number;
  readonly maxMemory: number;
}

export const kind: BatchKind<ScanJob, ScanSummary, ScanRow, Thumbnails> = {
  formats: ['csv', 'txt', 'json'],

  async open(job, thumbnails) {
    const onThumbnail = thumbnails && (await import('./thumbnails')).thumbnailSaver(thumbnails);
    return scanBatch({ ...job, onThumbnail });
  },

  report(summary, { bursts }, rows) {
    const { rules, highways, cycles, undecided, outOfMemory } = summary;
    printNote(
      `Rules: ${rules}. Highways: ${highways}. Cycles: ${cycles}. Undecided: ${undecided}. Out of memory: ${outOfMemory}.`,
    );
    const table = (): string => formatScan(rows);
    return { json: { bursts, ...summary, rows }, text: table, files: { csv: table } };
  },
};
