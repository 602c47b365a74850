import { GridfallError, type Position } from '@gridfall/grid-core';
import type { Ending } from '../engine/board';
import type { BlastPattern, Layer } from '../engine/observer';
import { checkState, type Candy, type Cell, type GameState, type Status } from './state';

/** A candy that goes from one cell to another. */
export interface Trip {
  readonly candy: Candy;
  readonly from: Position;
  readonly to: Position;
}

/** What each type of event holds. Later releases may add types. */
export interface EventFields {
  /** The dragged candy, then the other. */
  swap: { trips: readonly [Trip, Trip] };
  /** Changes nothing itself: `clear` and `damage` follow. */
  match: { color: number; cells: readonly Position[] };
  /** Changes nothing itself: `clear` and `damage` follow. */
  blast: { at: Position; pattern: BlastPattern; cells: readonly Position[] };
  clear: { at: Position; candy: Candy };
  /** A layer is gone, and `left` remain. */
  damage: { at: Position; layer: Layer; left: number };
  /** A special appears. If it keeps the id of the candy in that cell, that candy has become it. */
  create: { at: Position; candy: Candy };
  /** An ingredient leaves. */
  exit: { at: Position; candy: Candy };
  /** The path holds the start, each corner, and the end. */
  fall: { candy: Candy; path: readonly Position[] };
  /** The path starts in a queue above the spawner, so its first row may be negative. */
  spawn: { candy: Candy; path: readonly Position[] };
  shuffle: { trips: readonly Trip[] };
  score: { points: number; score: number; stars: number };
  /** `index` is the goal's place in the level's list. */
  goal: { index: number; progress: number; met: boolean };
  moves: { movesLeft: number };
  status: { status: Status; ending: Ending | null };
}

/** One thing that happened. Events of the same cascade `step` and type happen together. */
export type GameEvent = {
  [Type in keyof EventFields]: Readonly<{ type: Type; step: number } & EventFields[Type]>;
}[keyof EventFields];

type Change = (at: Position, fields: Partial<Cell>) => void;

function applyToCells(event: GameEvent, change: Change): void {
  switch (event.type) {
    case 'swap':
    case 'shuffle':
      for (const { candy, to } of event.trips) change(to, { candy });
      break;
    case 'clear':
    case 'exit':
      change(event.at, { candy: null });
      break;
    case 'create':
      change(event.at, { candy: event.candy });
      break;
    case 'damage':
      change(event.at, event.layer === 'lock' ? { locked: false } : { [event.layer]: event.left });
      break;
    case 'fall':
    case 'spawn':
      if (event.type === 'fall') change(event.path[0], { candy: null });
      change(event.path[event.path.length - 1], { candy: event.candy });
  }
}

function applyToTotals(event: GameEvent, state: GameState): GameState {
  switch (event.type) {
    case 'score':
      return { ...state, score: event.score, stars: event.stars };
    case 'moves':
      return { ...state, movesLeft: event.movesLeft };
    case 'status':
      return { ...state, status: event.status, ending: event.ending };
    case 'goal': {
      const { index, progress, met } = event;
      const goals = state.goals.map((goal, at) =>
        at === index ? { ...goal, progress, met } : goal,
      );
      return { ...state, goals };
    }
    default:
      return state;
  }
}

/**
 * The state after some events. It knows no rules, so it also gives the states within a turn.
 *
 * @param state - The state before the events, which is not changed.
 * @throws `bad-option` for what is no state or no list.
 * @example
 * const before = game.state;
 * applyEvents(before, game.play(move)); // equals game.state
 */
export function applyEvents(state: GameState, events: Iterable<GameEvent>): GameState {
  checkState(state);
  if (!(Symbol.iterator in Object(events))) {
    throw new GridfallError('bad-option', 'Pass a list of events, as game.play returns it.');
  }
  const cells = state.cells.map((row) => [...row]);
  const change: Change = ([row, col], fields) => {
    cells[row][col] = { ...cells[row][col], ...fields };
  };
  for (const event of events) {
    try {
      applyToCells(event, change);
    } catch {
      const reason = 'An event is damaged, or is from another board. Pass what game.play returned.';
      throw new GridfallError('bad-option', reason);
    }
    state = applyToTotals(event, state);
  }
  return { ...state, cells };
}
