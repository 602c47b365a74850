/** A file of numbers does not say what made it, but each system leaves its mark on them. */
import type { Grid } from '@gridfall/grid-core';
import type { Subject } from '@gridfall/render';
import { SUBJECTS } from './commands';

const HIGHEST_STABLE = 3;
const HIGHEST_ANT_COLOR = 254;
const LARGEST_BOARD = 64;
const SMALLEST_TRAIL = 16;
/** A large grid is judged by so many cells around its middle one. */
const SAMPLE = 2 ** 22;

export function subjectOfPalette(palette: string | undefined): Subject | undefined {
  return SUBJECTS.find((subject) => subject === palette?.trim().toLowerCase());
}

type Test = (value: number, at: number) => boolean;

function countCells({ data }: Grid, test: Test, most = Infinity): number {
  const start = Math.max(0, (data.length - SAMPLE) >> 1);
  const end = Math.min(data.length, start + SAMPLE);
  let count = 0;
  for (let at = start; at < end && count < most; at++) if (test(Number(data[at]), at)) count++;
  return count;
}

function someCell(grid: Grid, test: Test): boolean {
  return countCells(grid, test, 1) > 0;
}

/** A cell that toppled cannot have gained more than a stable cell holds. */
function isOdometer(grid: Grid): boolean {
  const { shape, data } = grid;
  const cols = shape[1];
  const cell = (at: number): number => (at >= 0 && at < data.length ? Number(data[at]) : 0);
  const received = (at: number): number =>
    cell(at - cols) +
    cell(at + cols) +
    (at % cols > 0 ? cell(at - 1) : 0) +
    ((at + 1) % cols > 0 ? cell(at + 1) : 0);
  // The last term allows for the rounding of bigints.
  const gainsTooMuch = (value: number, at: number): boolean =>
    value > 0 && received(at) - 4 * value > HIGHEST_STABLE + value * 2 ** -48;
  const hasSpread = someCell(grid, (value, at) => value > HIGHEST_STABLE && received(at) >= value);
  const isFlat = !someCell(grid, (value) => value !== cell(0));
  return hasSpread && !isFlat && !someCell(grid, gainsTooMuch);
}

/** Small, with no candy above an empty cell. */
function isBoard(grid: Grid): boolean {
  const { shape, data } = grid;
  const floats = (value: number, at: number): boolean => value > 0 && data[at + shape[1]] < 1;
  return Math.max(...shape) <= LARGEST_BOARD && !someCell(grid, floats);
}

/** An ant leaves a ragged trail on an empty plane. Two cells that toppled are never both empty. */
function isTrail(grid: Grid): boolean {
  const { shape, data } = grid;
  const [rows, cols] = shape;
  if (Math.min(rows, cols) < SMALLEST_TRAIL) return false;
  const top: Grid = { shape: [1, cols], data: data.slice(0, cols) };
  if (countCells(top, (value) => value > 0) > cols / 2) return false;
  const opensGap = (value: number, at: number): boolean =>
    value > 0 && data[at + 1] < 1 && data[at + 2] < 1 && data[at + 3] > 0;
  return countCells(grid, opensGap) > countCells(grid, (value) => value > 0) / 100;
}

export function guessSubject(grid: Grid): Subject {
  if (!someCell(grid, (value) => value > HIGHEST_STABLE)) return isTrail(grid) ? 'ant' : 'sandpile';
  if (isOdometer(grid)) return 'odometer';
  if (isBoard(grid)) return 'candy';
  return someCell(grid, (value) => value > HIGHEST_ANT_COLOR) ? 'sandpile' : 'ant';
}
