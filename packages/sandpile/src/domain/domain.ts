/**
 * Where a pile lives. Every live cell has exactly four edges and topples at 4. An edge leads to a
 * live cell or to the sink, and edges are symmetric. Under wrapping, a side of 2 joins two cells
 * twice and a side of 1 joins a cell to itself, so count edges, not distinct neighbours.
 */
import { GridfallError, isGridfallError } from '@gridfall/grid-core';
import type { GridInput, Shape, StrictOption } from '@gridfall/grid-core';
import { COL_STEPS, openGrid, option, ROW_STEPS } from '@gridfall/grid-core/internal';

/** A cylinder joins the left edge to the right; a torus also joins the top to the bottom. */
export type Topology = 'rectangle' | 'cylinder' | 'torus';

export const TOPOLOGIES: readonly Topology[] = ['rectangle', 'cylinder', 'torus'];

export interface DomainOptions extends StrictOption {
  /** A grid of the pile's shape: 0 is a sink, anything else a live cell. */
  readonly mask?: GridInput;
  /** `'rectangle'` unless given. */
  readonly topology?: Topology;
}

export interface Domain {
  readonly shape: Shape;
  readonly count: number;
  /** For each direction, how far a neighbour lies in the cells, and in its row. */
  readonly offsets: Int32Array;
  readonly colSteps: Int8Array;
  readonly topology: Topology;
  /** Whether the top row is next to the bottom row. */
  readonly wrapsRows: boolean;
  /** Whether the first column is next to the last. */
  readonly wrapsCols: boolean;
  /** 1 for a live cell and 0 for a sink, row by row. Left out when every cell is live. */
  readonly live: Uint8Array | undefined;
  readonly liveCount: number;
  /** False only for a torus with no masked cell. When true, every live cell can reach a sink. */
  readonly hasSink: boolean;
}

/** What `neighbor` gives for an edge that leaves the grid or meets a masked cell. */
export const SINK = -1;

function openMask(mask: GridInput, shape: Shape): Uint8Array {
  try {
    const { data } = openGrid(mask, { shape }).grid;
    const live = new Uint8Array(data.length);
    for (let index = 0; index < live.length; index++) live[index] = data[index] ? 1 : 0;
    return live;
  } catch (error) {
    if (!isGridfallError(error)) throw error;
    const reason =
      error.code === 'bad-shape'
        ? `The mask must have the pile's shape, ${shape[0]}x${shape[1]}.`
        : `In the mask: ${error.message}`;
    throw new GridfallError(error.code, reason);
  }
}

/** Checks the options against a shape that is already checked. */
export function resolveDomain(shape: Shape, options?: DomainOptions): Domain {
  const topology = option(options, 'topology').or('rectangle').choice(TOPOLOGIES);
  const wrapsRows = topology === 'torus';
  const wrapsCols = topology !== 'rectangle';
  const count = shape[0] * shape[1];
  const mask = options?.mask === undefined ? undefined : openMask(options.mask, shape);
  let liveCount = count;
  for (let index = 0; mask && index < count; index++) liveCount -= 1 - mask[index];
  const live = liveCount < count ? mask : undefined;
  const offsets = Int32Array.from(ROW_STEPS, (down, way) => down * shape[1] + COL_STEPS[way]);
  return {
    shape,
    count,
    offsets,
    colSteps: COL_STEPS,
    topology,
    wrapsRows,
    wrapsCols,
    live,
    liveCount,
    hasSink: !wrapsRows || !!live,
  };
}

export function isLive(domain: Domain, index: number): boolean {
  return !domain.live || domain.live[index] === 1;
}

/** The cell across an edge of cell `index`, or `SINK`. Directions go clockwise from the top. */
export function neighbor(domain: Domain, index: number, direction: number): number {
  const cols = domain.shape[1];
  let next = index + domain.offsets[direction];
  const across = domain.colSteps[direction];
  if (across !== 0) {
    const col = (index % cols) + across;
    if (col < 0 || col === cols) {
      if (!domain.wrapsCols) return SINK;
      next -= across * cols;
    }
  }
  const { count } = domain;
  if (next < 0 || next >= count) {
    if (!domain.wrapsRows) return SINK;
    next += next < 0 ? count : -count;
  }
  return isLive(domain, next) ? next : SINK;
}

/** The group, and all that rests on it, exists only where sand can leave. */
export function requireSink(domain: Domain): void {
  if (!domain.hasSink) {
    throw new GridfallError(
      'bad-option',
      'A torus has no sink, so its piles form no group. Give a mask with at least one 0.',
    );
  }
}
