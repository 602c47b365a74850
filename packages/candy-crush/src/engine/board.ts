/** All that a game changes. The arrays share one buffer, so that a copy is a single block move. */
import { Random } from '@gridfall/grid-core';
import { MAX_COLORS, type Goal } from '../level/types';
import type { Observer } from './observer';
import type { Terrain } from './terrain';

/** Why a game is over. */
export type Ending = 'goals-met' | 'out-of-moves' | 'dead-board';

export class Board {
  /** Pieces, then covers: what a scan reads. */
  readonly surface: Uint8Array;
  readonly pieces: Uint8Array;
  readonly covers: Uint8Array;
  readonly jelly: Uint8Array;
  readonly ids: Uint32Array;
  /** Candies cleared, by colour. */
  readonly collected: Uint32Array;
  /** How much of each column's script has come in. */
  readonly scripted: Uint32Array;
  private readonly bytes: Uint8Array;

  score = 0;
  movesLeft: number;
  shuffles = 0;
  nextId = 1;
  jellyCleared = 0;
  /** Locks, and layers of frosting. */
  coversCleared = 0;
  ingredientsOut = 0;
  /** Ingredients that have been on the board, or are due. */
  ingredientsMade = 0;
  /** Ingredients that take the place of the next candies to come in. */
  ingredientsDue = 0;
  /** Wrapped candies that wait for their second blast. */
  armed = 0;
  ending: Ending | undefined = undefined;

  /** Whether refills follow the level's script. A board that a bot imagines has none. */
  followsScript = true;
  /** Set only while somebody wants events. */
  observer: Observer | undefined = undefined;

  constructor(
    readonly terrain: Terrain,
    readonly random: Random,
  ) {
    const { size, cols } = terrain;
    const words = size + MAX_COLORS + 1 + cols;
    const buffer = new ArrayBuffer(4 * words + 3 * size);
    this.bytes = new Uint8Array(buffer);
    this.ids = new Uint32Array(buffer, 0, size);
    this.collected = new Uint32Array(buffer, 4 * size, MAX_COLORS + 1);
    this.scripted = new Uint32Array(buffer, 4 * (words - cols), cols);
    this.surface = new Uint8Array(buffer, 4 * words, 2 * size);
    this.pieces = new Uint8Array(buffer, 4 * words, size);
    this.covers = new Uint8Array(buffer, 4 * words + size, size);
    this.jelly = new Uint8Array(buffer, 4 * words + 2 * size, size);
    this.movesLeft = terrain.level.moves;
  }

  /** Takes on another board's position, and keeps its own source of candies. */
  copy(other: Board): this {
    this.bytes.set(other.bytes);
    this.score = other.score;
    this.movesLeft = other.movesLeft;
    this.shuffles = other.shuffles;
    this.nextId = other.nextId;
    this.jellyCleared = other.jellyCleared;
    this.coversCleared = other.coversCleared;
    this.ingredientsOut = other.ingredientsOut;
    this.ingredientsMade = other.ingredientsMade;
    this.ingredientsDue = other.ingredientsDue;
    this.armed = other.armed;
    this.ending = other.ending;
    return this;
  }

  /** A copy with the same candies to come. */
  clone(): Board {
    const random = new Random();
    random.state = this.random.state;
    return new Board(this.terrain, random).copy(this);
  }

  isMovable(at: number): boolean {
    return this.pieces[at] !== 0 && this.covers[at] === 0;
  }

  exchange(first: number, second: number): void {
    const { pieces, ids } = this;
    const piece = pieces[first];
    const id = ids[first];
    pieces[first] = pieces[second];
    ids[first] = ids[second];
    pieces[second] = piece;
    ids[second] = id;
  }

  progress(goal: Goal): number {
    if (goal.type === 'score') return this.score;
    if (goal.type === 'collect') return this.collected[goal.color];
    return goal.type === 'jelly' ? this.jellyCleared : this.ingredientsOut;
  }

  target(goal: Goal): number {
    return goal.type === 'jelly' ? this.terrain.jellyLayers : goal.target;
  }

  goalsMet(): boolean {
    const { goals } = this.terrain.level;
    for (let at = 0; at < goals.length; at++) {
      if (this.progress(goals[at]) < this.target(goals[at])) return false;
    }
    return true;
  }
}

/** A board whose coming candies are drawn from `random`, and so tell nothing of the real ones. */
export function imaginaryBoard(terrain: Terrain, random: Random): Board {
  const board = new Board(terrain, random);
  board.followsScript = false;
  return board;
}
