import { boxContains, boxOf, GridfallError } from '@gridfall/grid-core';
import type { Box, Grid, Position, Shape } from '@gridfall/grid-core';
import type { Point } from '@gridfall/grid-core/formats';
import {
  allocateCells,
  argument,
  checkShape,
  MAX_BIGINT_CELLS,
  MAX_CELLS,
} from '@gridfall/grid-core/internal';
import type { Field } from '@gridfall/grid-core/internal';

export interface MakeOptions {
  /** Left out, the pile is the smallest that holds the points. */
  readonly shape?: Shape;
  /** What every cell holds before the points are added. 0 unless given. */
  readonly fill?: number | bigint;
  /** Grains to add. Those on one cell add up. */
  readonly points?: readonly Point[];
}

export interface MadePile {
  readonly grid: Grid;
  /** Where its first cell lies, counted from (0, 0). With a `shape`, it is (0, 0). */
  readonly origin: Position;
}

const FAR = Number.MAX_SAFE_INTEGER;

/** A whole number of any size and sign. */
function readGrains(field: Field): bigint {
  return typeof field.value === 'bigint' ? field.value : BigInt(field.whole(-FAR));
}

function boxAround(points: readonly Point[]): Box {
  let [top, left, bottom, right] = [FAR, FAR, -FAR, -FAR];
  for (const { row, col } of points) {
    [top, bottom] = [Math.min(top, row), Math.max(bottom, row)];
    [left, right] = [Math.min(left, col), Math.max(right, col)];
  }
  const [rows, cols] = [bottom - top + 1, right - left + 1];
  if (rows * cols <= MAX_CELLS) return { top, left, rows, cols };
  const reason = `The points spread over ${rows}x${cols} cells, and a pile has ${MAX_CELLS} at most.`;
  throw new GridfallError(
    'limit',
    `${reason} Bring them closer, or stabilize each group by itself.`,
  );
}

/**
 * A pile of one height, with grains added at some points. Nothing topples.
 *
 * @throws `bad-option` for a point outside the shape; `limit` past 2^28 cells.
 * @example
 * const { grid } = makePile({ shape: [99, 99], fill: 3, points: [{ row: 20, col: 50, grains: 1 }] });
 */
export function makePile(options: MakeOptions): MadePile {
  const fields = argument('options', options).only(['shape', 'fill', 'points']);
  const { shape } = options;
  if (shape !== undefined) checkShape(shape);
  const fill = readGrains(fields.get('fill').or(0));
  const points = fields
    .get('points')
    .or([])
    .items('a list of { row, col, grains }', shape ? 0 : 1)
    .map((point) => ({
      row: point.get('row').whole(-FAR),
      col: point.get('col').whole(-FAR),
      grains: readGrains(point.get('grains')),
    }));
  const box = shape ? boxOf(shape) : boxAround(points);
  const sums = new Map<number, bigint>();
  for (const { row, col, grains } of points) {
    if (!boxContains(box, row, col)) {
      const reason = `Row ${row}, column ${col} is outside ${box.rows}x${box.cols}, whose cells count from 0.`;
      throw new GridfallError('bad-option', `${reason} Move that point, or give a larger shape.`);
    }
    const at = (row - box.top) * box.cols + col - box.left;
    sums.set(at, (sums.get(at) ?? fill) + grains);
  }
  let largest = 0n;
  for (const height of [fill, ...sums.values()]) {
    // A negative cell needs more than a byte.
    const size = height < 0n ? 0x100n - height : height;
    if (size > largest) largest = size;
  }
  if (largest > FAR)
    argument('cells, with one above 2^53-1', box.rows * box.cols).within(MAX_BIGINT_CELLS);
  const data = allocateCells(box.rows * box.cols, largest);
  const asCell = (height: bigint): never =>
    (Array.isArray(data) ? height : Number(height)) as never;
  data.fill(asCell(fill));
  for (const [at, height] of sums) data[at] = asCell(height);
  return { grid: { shape: [box.rows, box.cols], data }, origin: [box.top, box.left] };
}
