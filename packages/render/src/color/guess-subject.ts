/** A file of numbers does not say what made it, but each system leaves its mark on them. */
import { boxContains, boxOf, type Grid, type GridInput } from '@gridfall/grid-core';
import { COL_STEPS, ROW_STEPS } from '@gridfall/grid-core/internal';
import { toGrid } from '../picture/frame';
import type { Subject } from './palettes';

const HIGHEST_STABLE = 3;
const HIGHEST_ANT_COLOR = 254;
const LARGEST_BOARD = 64;
const SMALLEST_TRAIL = 16;
/** A large grid is judged by so many cells around its middle one. */
const SAMPLE = 2 ** 22;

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
  const [box, cols] = [boxOf(shape), shape[1]];
  const received = (at: number): number =>
    ROW_STEPS.reduce((sum, down, way) => {
      const [row, col] = [Math.floor(at / cols) + down, (at % cols) + COL_STEPS[way]];
      return boxContains(box, row, col) ? sum + Number(data[row * cols + col]) : sum;
    }, 0);
  // The last term allows for the rounding of bigints.
  const gainsTooMuch = (value: number, at: number): boolean =>
    value > 0 && received(at) - 4 * value > HIGHEST_STABLE + value * 2 ** -48;
  const hasSpread = someCell(grid, (value, at) => value > HIGHEST_STABLE && received(at) >= value);
  const isFlat = !someCell(grid, (value) => value !== Number(data[0]));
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

/**
 * What a grid of bare numbers most likely shows. It only chooses colours, and may be wrong.
 *
 * @example
 * png(grid, { subject: guessSubject(grid) });
 */
export function guessSubject(input: GridInput): Subject {
  const grid = toGrid(input);
  if (!someCell(grid, (value) => value > HIGHEST_STABLE)) return isTrail(grid) ? 'ant' : 'sandpile';
  if (isOdometer(grid)) return 'odometer';
  if (isBoard(grid)) return 'candy';
  return someCell(grid, (value) => value > HIGHEST_ANT_COLOR) ? 'sandpile' : 'ant';
}
