/** A puzzle-sized pile settles in less time than the solver takes to set up, so it just topples. */
import type { Grid } from '@gridfall/grid-core';

const LARGEST_SIDE = 14;
const STRIDE = LARGEST_SIDE + 2;

let scratch: Int32Array | undefined;

/** Stabilizes a small rectangle of byte-sized cells in place, or returns false for any other. */
export function settleSmall({ shape: [rows, cols], data }: Grid): boolean {
  if (rows > LARGEST_SIDE || cols > LARGEST_SIDE || !(data instanceof Uint8Array)) return false;
  // The ring around the pile collects lost sand, and is never read.
  const cells = (scratch ??= new Int32Array(STRIDE * STRIDE));
  for (let row = 1, index = 0; row <= rows; row++) {
    for (let col = 1; col <= cols; col++) cells[row * STRIDE + col] = data[index++];
  }
  for (let toppled = 1; toppled;) {
    toppled = 0;
    for (let row = 1; row <= rows; row++) {
      for (let at = row * STRIDE + 1, end = at + cols; at < end; at++) {
        const topplings = cells[at] >> 2;
        toppled |= topplings;
        cells[at] &= 3;
        cells[at - 1] += topplings;
        cells[at + 1] += topplings;
        cells[at - STRIDE] += topplings;
        cells[at + STRIDE] += topplings;
      }
    }
  }
  for (let row = 1, index = 0; row <= rows; row++) {
    for (let col = 1; col <= cols; col++) data[index++] = cells[row * STRIDE + col];
  }
  return true;
}
