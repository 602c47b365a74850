import { GridfallError, type Grid, type GridInput, type Position } from '@gridfall/grid-core';
import { checkShape, openGrid } from '@gridfall/grid-core/internal';

export const HEADINGS = ['up', 'right', 'down', 'left'] as const;

export interface CarrierMark {
  /** Its cell. A carrier outside the grid is not drawn. */
  readonly position: Position;
  /** Left out, the carrier is a diamond rather than an arrow. */
  readonly heading?: (typeof HEADINGS)[number];
}

/** One state to draw. */
export interface Frame {
  readonly grid: GridInput;
  readonly carrier?: CarrierMark;
}

/** A grid in any form, alone or with a carrier. */
export type FrameInput = GridInput | Frame;

export interface OpenFrame extends Frame {
  readonly grid: Grid;
}

function hasField<Name extends string>(value: unknown, name: Name): value is Record<Name, unknown> {
  return typeof value === 'object' && value !== null && name in value;
}

function isTyped(data: unknown): data is Uint8Array | Int32Array | Float64Array {
  return data instanceof Uint8Array || data instanceof Int32Array || data instanceof Float64Array;
}

/** The engines' door refuses the negative cells of a game or a mask, so they pass it as zeros. */
function openWithExtras(rows: unknown[][]): Grid {
  const isExtra = (cell: unknown): cell is number => typeof cell === 'number' && cell < 0;
  const hidden = rows.map((row) => row.map((cell) => (isExtra(cell) ? 0 : cell)));
  const { shape, data } = openGrid(hidden as number[][]).grid;
  return {
    shape,
    data: Float64Array.from(rows.flat(), (cell, at) => (isExtra(cell) ? cell : Number(data[at]))),
  };
}

/** A typed grid is used as it is, since a copy could double the memory. Shading checks its cells. */
export function toGrid(input: unknown): Grid {
  if (hasField(input, 'data') && hasField(input, 'shape') && isTyped(input.data)) {
    const { shape, data } = input;
    checkShape(shape);
    if (data.length === shape[0] * shape[1]) return { shape, data };
  }
  const isNested = Array.isArray(input) && input.every(Array.isArray);
  if (isNested && input.some((row) => row.some((cell) => cell < 0))) return openWithExtras(input);
  return openGrid(input as GridInput).grid;
}

function isCarrier(carrier: unknown): carrier is CarrierMark {
  const { position, heading = 'up' } = Object(carrier) as Record<string, unknown>;
  const isPosition = Array.isArray(position) && position.length === 2;
  return isPosition && position.every(Number.isInteger) && HEADINGS.some((h) => h === heading);
}

export function openFrame(input: unknown): OpenFrame {
  if (!hasField(input, 'grid')) return { grid: toGrid(input) };
  const grid = toGrid(input.grid);
  const carrier = hasField(input, 'carrier') ? input.carrier : undefined;
  if (carrier === undefined) return { grid };
  if (!isCarrier(carrier)) {
    const reason = `A carrier has a position [row, col], and a heading: ${HEADINGS.join(', ')}.`;
    throw new GridfallError('bad-option', reason);
  }
  const [row, col] = carrier.position;
  const isInside = row >= 0 && col >= 0 && row < grid.shape[0] && col < grid.shape[1];
  return isInside
    ? { grid, carrier: { position: [row, col], heading: carrier.heading } }
    : { grid };
}
