import type { Position } from '@gridfall/grid-core';
import type { Terrain } from '../engine/terrain';

export interface Finding {
  /** An error means that the level cannot be won without boosters. */
  readonly severity: 'error' | 'warning';
  /** The kind of finding, such as `no-exit`. Later releases may add more. */
  readonly code: string;
  /** Where in the level to look, such as `goals[1]`. */
  readonly field: string;
  readonly cells: readonly Position[];
  /** What is wrong, where, and how to mend it. */
  readonly message: string;
}

/** A finding before its cells are named. `{}` in its text stands for them. */
export interface Flaw {
  readonly certain?: boolean;
  readonly code: string;
  readonly field: string;
  readonly cells?: readonly number[];
  readonly text: string;
}

const CELLS_NAMED = 4;

/** A level with hooks can do what no rule says, so nothing about it is certain. */
export function findingOf(
  terrain: Terrain,
  { certain, code, field, cells = [], text }: Flaw,
): Finding {
  const positions = cells.map((at) => terrain.position(at));
  const named = positions.slice(0, CELLS_NAMED).map((cell) => `(${cell.join(',')})`);
  const more = cells.length > CELLS_NAMED ? ` and ${cells.length - CELLS_NAMED} more` : '';
  const isError =
    !!certain &&
    Object.keys(terrain.mechanics.hooks ?? {}).length === 0 &&
    terrain.goals.length > 0;
  const message =
    (isError ? 'It cannot be won. ' : '') + text.replace('{}', named.join(' ') + more);
  return { severity: isError ? 'error' : 'warning', code, field, cells: positions, message };
}
