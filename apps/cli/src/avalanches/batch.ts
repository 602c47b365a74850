import type { Grid, Shape } from '@gridfall/grid-core';
import { avalanchesBatch, type Avalanche } from '@gridfall/sandpile';
import type { AvalanchesOptions, AvalanchesRecord } from '@gridfall/sandpile';
import type { BatchKind } from '../batch/kind';
import { AVALANCHE_FORMATS } from './commands';
import { describeAvalanches, nameRun } from './text';

export interface AvalanchesJob extends AvalanchesOptions {
  readonly shape: Shape;
  /** Base64 of a bit a cell, lowest bit first. A live cell is 1. */
  readonly mask?: string;
}

export function packMask({ data }: Grid): string {
  const bytes = Buffer.alloc(Math.ceil(data.length / 8));
  for (let cell = 0; cell < data.length; cell++)
    if (data[cell]) bytes[cell >> 3] |= 1 << (cell & 7);
  return bytes.toString('base64');
}

function unpackMask(packed: string, [rows, cols]: Shape): Uint8Array {
  const bytes = Buffer.from(packed, 'base64');
  const cells = new Uint8Array(Math.min(rows * cols, 8 * bytes.length));
  return cells.map((_, cell) => (bytes[cell >> 3] >> (cell & 7)) & 1);
}

async function plot(record: AvalanchesRecord): Promise<string> {
  const { avalanchePlot } = await import('@gridfall/render');
  return avalanchePlot(record, { title: nameRun(record) });
}

export const kind: BatchKind<AvalanchesJob, AvalanchesRecord, Avalanche> = {
  formats: AVALANCHE_FORMATS,
  open: ({ shape, mask, ...options }) =>
    avalanchesBatch(shape, { ...options, mask: mask && unpackMask(mask, shape) }),
  csv: {
    header: 'drop,row,col,size,area,duration',
    line: ({ drop, row, col, size, area, duration }) =>
      `${drop},${row},${col},${size},${area},${duration}`,
  },
  report: (record) => ({
    json: { ...record },
    text: () => describeAvalanches(record),
    files: { svg: () => plot(record) },
  }),
};
