/** Carries a board into the SIMD kernel and back, a slice at a time. */
import type { Cells, Grid, Job } from '@gridfall/grid-core';
import { defineKernel, KERNEL_BASE, type Kernel } from '@gridfall/grid-core/internal';
import code from '../../kernels/crush.ts?kernel';
import { playRounds, UNIT, type Counts } from './crusher';

interface Exports {
  plan(base: number, stagingBytes: number, rows: number, cols: number, width: number): number;
  clear(from: number, to: number): void;
  transfer(first: number, end: number, inward: boolean): void;
  crushWhole(base: number, rows: number, cols: number, width: number, stay: boolean): void;
  mark: (from: number, to: number) => number;
  drop: (from: number, to: number) => number;
}

type Lanes = Exclude<Cells, bigint[]>;
type LanesKind = new (buffer: ArrayBuffer, offset: number, length: number) => Lanes;

const lend = /* @__PURE__ */ defineKernel<Exports>(code);

const STAGED_CELLS = 2 ** 16;
const SLICE_BYTES = 2 ** 20;
/** Padding can make a very flat or very wide-celled board too large for 32-bit addresses. */
const MOST_BYTES = 2 ** 30;

function* crushIn(kernel: Kernel<Exports>, grid: Grid<Lanes>, stay: boolean): Job<Counts> {
  const { exports } = kernel;
  const { shape, data } = grid;
  const [rows, cols] = shape;
  const width = data.BYTES_PER_ELEMENT;
  const staged = Math.min(data.length, STAGED_CELLS);
  const buffer = kernel.reserve(exports.plan(KERNEL_BASE, staged * width, rows, cols, width));
  const staging = new (data.constructor as LanesKind)(buffer, KERNEL_BASE, staged);
  const slice = Math.ceil(SLICE_BYTES / (rows * width + 32));

  for (let from = 0; from < cols; from += slice) {
    if (from > 0) yield { done: 0, unit: UNIT };
    exports.clear(from, Math.min(cols, from + slice));
  }
  for (let first = 0; first < data.length; first += staged) {
    if (first > 0) yield { done: 0, unit: UNIT };
    const end = Math.min(data.length, first + staged);
    staging.set(staged === data.length ? data : data.subarray(first, end));
    exports.transfer(first, end, true);
  }
  const { mark, drop } = exports;
  const counts = yield* playRounds({ span: cols, slice, mark, drop }, stay);
  for (let first = 0; first < data.length; first += staged) {
    if (first > 0) yield { done: counts.crushed, unit: UNIT };
    const end = Math.min(data.length, first + staged);
    exports.transfer(first, end, false);
    data.set(end - first === staged ? staging : staging.subarray(0, end - first), first);
  }
  kernel.release();
  return counts;
}

/** A job that crushes `grid` in place, or nothing where the kernel cannot take the grid. */
export function crushFast(grid: Grid, stay: boolean): Job<Counts> | undefined {
  const { shape, data } = grid;
  if (Array.isArray(data)) return undefined;
  if ((shape[0] * data.BYTES_PER_ELEMENT + 64) * (shape[1] + 4) > MOST_BYTES) return undefined;
  const kernel = lend();
  return kernel && crushIn(kernel, grid as Grid<Lanes>, stay);
}

/** A board up to this on each side fits the memory that a kernel starts with. */
const SMALL_SIDE = 32;

interface SmallKernel {
  readonly exports: Exports;
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
}

/** Kept for good, with its views: making them would take longer than the crushing. */
let small: SmallKernel | undefined;

function lendSmall(): SmallKernel | undefined {
  const kernel = lend();
  if (!kernel) return undefined;
  const buffer = kernel.reserve(KERNEL_BASE);
  const bytes = new Uint8Array(buffer, KERNEL_BASE);
  return { exports: kernel.exports, bytes, words: new Int32Array(buffer, KERNEL_BASE) };
}

/** Crushes a small grid in place, in one call of the kernel. Returns false for any other. */
export function crushSmall({ shape, data }: Grid, stay: boolean): boolean {
  const width = data instanceof Uint8Array ? 1 : data instanceof Int32Array ? 4 : 0;
  if (width === 0 || shape[0] > SMALL_SIDE || shape[1] > SMALL_SIDE) return false;
  small ??= lendSmall();
  if (!small) return false;
  const staging = width === 1 ? small.bytes : small.words;
  const { length } = data;
  for (let at = 0; at < length; at++) staging[at] = data[at] as number;
  small.exports.crushWhole(KERNEL_BASE, shape[0], shape[1], width, stay);
  for (let at = 0; at < length; at++) data[at] = staging[at];
  return true;
}
