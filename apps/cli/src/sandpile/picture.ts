import type { Grid } from '@gridfall/grid-core';
import type { Frame, Picture } from '../io/report';

/** What the painter draws as a sink. */
const SINK = -1;
/** Every height from here up has the same colour. */
const TALLEST = 512;

/** A pile as it is drawn: a sink holds 0 like an empty cell, but must not look like one. */
export function pileFrame({ shape, data }: Grid, mask: Grid | undefined): Frame {
  if (!mask) return { grid: { shape, data } };
  const cells = new Int32Array(data.length);
  for (let index = 0; index < cells.length; index++) {
    cells[index] = mask.data[index] ? Math.min(TALLEST, Number(data[index])) : SINK;
  }
  return { grid: { shape, data: cells } };
}

export function pilePicture(grid: Grid, mask: Grid | undefined): Picture {
  return { subject: 'sandpile', still: () => pileFrame(grid, mask) };
}
