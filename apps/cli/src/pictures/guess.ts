/** A file of numbers does not say what made it, but each system leaves its mark on them. */
import type { Grid } from '@gridfall/grid-core';
import type { Subject } from '@gridfall/render';
import { SUBJECTS } from './commands';

const HIGHEST_STABLE = 3;
const HIGHEST_ANT_COLOR = 254;
const LARGEST_BOARD = 64;
/** A large grid is judged by so many cells around its middle one. */
const SAMPLE = 2 ** 22;

export function subjectOfPalette(palette: string | undefined): Subject | undefined {
  return SUBJECTS.find((subject) => subject === palette?.trim().toLowerCase());
}

function someCell({ data }: Grid, test: (value: number, at: number) => boolean): boolean {
  const start = Math.max(0, (data.length - SAMPLE) >> 1);
  const end = Math.min(data.length, start + SAMPLE);
  for (let at = start; at < end; at++) if (test(Number(data[at]), at)) return true;
  return false;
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

export function guessSubject(grid: Grid): Subject {
  if (someCell(grid, (value) => value < 0)) return 'candy';
  if (!someCell(grid, (value) => value > HIGHEST_STABLE)) return 'sandpile';
  if (isOdometer(grid)) return 'odometer';
  if (isBoard(grid)) return 'candy';
  return someCell(grid, (value) => value > HIGHEST_ANT_COLOR) ? 'sandpile' : 'ant';
}
