/** `scan --pictures`: each thread saves the pictures of its own rules. */
import type { Grid } from '@gridfall/grid-core';
import { parseRule, type ScanRow } from '@gridfall/sporifica';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { Draft } from '../io/draft';
import { thumbnail } from '../pictures/thumbnail';
import { subjectOf } from './plane';

export interface Thumbnails {
  readonly folder: string;
  readonly scale?: number;
  readonly palette?: string;
}

const LONGEST_NAME = 200;

/** A turn string as it is, and a table as its numbers, with `_` between states. */
function fileNameOf(rule: string): string {
  const name = rule.replaceAll('}},{{', '_').replace(/[{}]/g, '').replaceAll(',', '-');
  if (name.length <= LONGEST_NAME) return `${name}.png`;
  const digest = createHash('sha256').update(rule).digest('hex').slice(0, 16);
  return `${name.slice(0, LONGEST_NAME)}-${digest}.png`;
}

export function thumbnailSaver({
  folder,
  ...flags
}: Thumbnails): (row: ScanRow, grid: Grid) => void {
  return ({ rule }, grid) => {
    const bytes = thumbnail(grid, { ...flags, subject: subjectOf(parseRule(rule).symbols) });
    const draft = new Draft(join(folder, fileNameOf(rule)));
    draft.write(bytes);
    draft.commit();
  };
}
