/** A game as plain data: safe to keep, to send to a worker, and to write as JSON. */
import { GridfallError, type Shape } from '@gridfall/grid-core';
import type { Board, Ending } from '../engine/board';
import { COLOR_BITS, LOCK, isFrosting } from '../engine/pieces';
import { GAP_SYMBOL, WALL_SYMBOL, type Goal } from '../level/types';

/** `striped-row` clears its row, and `striped-column` its column. */
export type Special = 'striped-row' | 'striped-column' | 'wrapped' | 'bomb';

export interface Candy {
  /** Lasts from the candy's first event to its last, and is never used again in the game. */
  readonly id: number;
  /** From 1. Colour bombs and ingredients have 0. */
  readonly color: number;
  readonly kind: 'plain' | 'ingredient' | Special;
}

export interface Cell {
  /** Candies fall through a gap, and not through a wall. */
  readonly terrain: 'open' | 'wall' | 'gap';
  readonly candy: Candy | null;
  /** Layers. */
  readonly jelly: number;
  readonly frosting: number;
  readonly locked: boolean;
  readonly spawner: boolean;
  /** Only in a level with ingredients. */
  readonly exit: boolean;
}

export type GoalState = Goal & {
  /** It stops at the target. Jelly is counted in layers. */
  readonly progress: number;
  readonly target: number;
  readonly met: boolean;
};

export type Status = 'playing' | 'won' | 'lost';

export interface GameState {
  readonly shape: Shape;
  /** `cells[row][col]`. */
  readonly cells: readonly (readonly Cell[])[];
  readonly score: number;
  /** How many of the level's star thresholds the score has reached. */
  readonly stars: number;
  readonly movesLeft: number;
  readonly goals: readonly GoalState[];
  readonly status: Status;
  readonly ending: Ending | null;
}

const KINDS: readonly Candy['kind'][] = [
  'plain',
  'ingredient',
  'striped-row',
  'striped-column',
  'wrapped',
  'wrapped',
  'wrapped',
  'bomb',
];

/** The kind bits of a piece. */
export function kindBits(special: Special): number {
  return KINDS.indexOf(special) << 5;
}

export function candyAt({ pieces, ids }: Board, at: number): Candy {
  return { id: ids[at], color: pieces[at] & COLOR_BITS, kind: KINDS[pieces[at] >> 5] };
}

export function statusOf({ ending }: Board): Status {
  if (!ending) return 'playing';
  return ending === 'goals-met' ? 'won' : 'lost';
}

export function starsOf({ terrain, score }: Board): number {
  return terrain.level.stars?.filter((threshold) => score >= threshold).length ?? 0;
}

export function goalsOf(board: Board): GoalState[] {
  return board.terrain.level.goals.map((goal) => {
    const target = board.target(goal);
    const progress = Math.min(target, board.progress(goal));
    return { ...goal, progress, target, met: progress === target };
  });
}

function cellAt(board: Board, at: number): Cell {
  const { terrain, covers } = board;
  const symbol = terrain.symbol(terrain.level.layout, at);
  const closed = symbol === WALL_SYMBOL ? 'wall' : 'gap';
  return {
    terrain: symbol === WALL_SYMBOL || symbol === GAP_SYMBOL ? closed : 'open',
    candy: board.pieces[at] ? candyAt(board, at) : null,
    jelly: board.jelly[at],
    frosting: isFrosting(covers[at]) ? covers[at] : 0,
    locked: covers[at] === LOCK,
    spawner: terrain.spawners[at] === 1,
    exit: board.ingredientsMade > 0 && terrain.exits.includes(at),
  };
}

export function stateOf(board: Board): GameState {
  const { terrain } = board;
  const { rows, cols } = terrain;
  return {
    shape: [rows, cols],
    cells: Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => cellAt(board, terrain.index([row, col]))),
    ),
    score: board.score,
    stars: starsOf(board),
    movesLeft: board.movesLeft,
    goals: goalsOf(board),
    status: statusOf(board),
    ending: board.ending ?? null,
  };
}

/** For the easy slip of passing a game, or a matrix, in place of its state. */
export function checkState(state: unknown): void {
  if (Array.isArray((Object(state) as Partial<GameState>).cells)) return;
  throw new GridfallError('bad-option', 'This is not the state of a game. Pass game.state.');
}

/** The colours of a state, row by row: 0 where there is no candy, and -1 for a colour bomb. */
export function toColors(state: GameState): number[][] {
  checkState(state);
  return state.cells.map((row) =>
    row.map(({ candy }) => (candy?.kind === 'bomb' ? -1 : (candy?.color ?? 0))),
  );
}
