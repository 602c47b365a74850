import { GridfallError, isGridfallError, Random, runJob } from '@gridfall/grid-core';
import type { Job, Position } from '@gridfall/grid-core';
import { argument } from '@gridfall/grid-core/internal';
import { bestSwap } from '../bots/greedy';
import { viewOf, type BotView } from '../bots/view';
import { imaginaryBoard, type Board } from '../engine/board';
import { begin, deal } from '../engine/deal';
import { terrainOf, type Move } from '../engine/terrain';
import { parseLevel } from '../level/parse';
import type { Level, LevelInput } from '../level/types';
import { readAction, type Action } from './actions';
import type { GameEvent } from './events';
import { actionsOf, boardAfter, extend, type History } from './history';
import { record } from './journal';
import { legalMovesOf, packMove } from './moves';
import { readReplay, RULES_VERSION, type Replay } from './replay';
import { stateOf, statusOf, type GameState, type Status } from './state';

export interface GameOptions {
  /** Decides the opening, the refills and the shuffles. 0 unless given. */
  readonly seed?: number;
}

/** Set for the moment in which `clone` constructs a game, so that it need not deal one. */
let cloned: Board | undefined;

/**
 * A match-3 game. The same level, seed and actions give the same game everywhere.
 *
 * @throws `bad-level` from the constructor, `illegal-move` from a move, and `bad-file` from
 * `restore`.
 * @example
 * const game = new Game(level, { seed: 7 });
 * const events = game.play(game.legalMoves()[0]);
 */
export class Game {
  readonly level: Level;
  readonly seed: number;
  #board: Board;
  #history: History | undefined;

  constructor(level: LevelInput, options: GameOptions = {}) {
    const root = argument('options', options).only(['seed']);
    this.level = parseLevel(level);
    this.seed = options.seed === undefined ? 0 : root.get('seed').whole(0);
    this.#board = cloned ?? begin(deal(terrainOf(this.level), this.seed));
    cloned = undefined;
  }

  /** The game that `save` wrote, from the object or its JSON text. Every action is checked. */
  static restore(replay: unknown): Game {
    return runJob(Game.restoreJob(replay));
  }

  /** `restore` as a job, for a replay that may be very long. */
  static *restoreJob(replay: unknown): Job<Game> {
    const { level, seed, actions } = readReplay(replay);
    const game = new Game(level, { seed });
    for (let done = 0; done < actions.length; done++) {
      yield { done, total: actions.length, unit: 'actions' };
      try {
        game.advance(actions[done]);
      } catch (error) {
        if (!isGridfallError(error)) throw error;
        throw new GridfallError(error.code, `actions[${done}]: ${error.reason}`);
      }
    }
    return game;
  }

  /** A new snapshot, which later moves do not change. */
  get state(): GameState {
    return stateOf(this.#board);
  }

  get score(): number {
    return this.#board.score;
  }

  get movesLeft(): number {
    return this.#board.movesLeft;
  }

  get status(): Status {
    return statusOf(this.#board);
  }

  /** The board as it was dealt or given, and the events that settled or shuffled it, if any. */
  opening(): { state: GameState; events: GameEvent[] } {
    const board = deal(this.#board.terrain, this.seed);
    return { state: stateOf(board), events: record(board, () => begin(board)) };
  }

  /** Each legal swap once, in reading order. There are none when the game is over. */
  legalMoves(): Move[] {
    return legalMovesOf(this.#board);
  }

  isLegal(move: Move): boolean {
    return packMove(this.#board, move) !== 0;
  }

  /** The move that does most for the goals at once. */
  hint(): Move | undefined {
    const board = this.#board;
    if (board.ending) return undefined;
    return board.terrain.move(bestSwap(board, imaginaryBoard(board.terrain, new Random())));
  }

  /** What a bot may know of this position. Its imagined candies are drawn from `random`. */
  view(random = new Random()): BotView {
    if (typeof (Object(random) as Partial<Random>).below !== 'function') {
      throw new GridfallError('bad-option', 'Pass a generator, such as new Random(seed).');
    }
    return viewOf(this.#board, random);
  }

  /** Drags the candy at `from` onto `to`. Short for `play([from, to])`. */
  swap(from: Position, to: Position): GameEvent[] {
    return this.play([from, to]);
  }

  /** Plays a move or a booster, and returns its events. A refused one throws and changes nothing. */
  play(action: Action | Move): GameEvent[] {
    return record(this.#board, () => this.advance(action));
  }

  /** `play` without the events, and many times faster. */
  advance(action: Action | Move): void {
    const board = this.#board;
    const checked = packMove(board, action) || readAction(board.terrain, action);
    this.#history = extend(this.#history, board, checked);
  }

  /** Takes back the last action, candies to come included. Returns false if there is none. */
  undo(): boolean {
    if (!this.#history) return false;
    this.#history = this.#history.before;
    this.#board = boardAfter(this.#history, this.#board.terrain, this.seed);
    return true;
  }

  /** An independent copy, with the same past and the same candies to come. */
  clone(): Game {
    cloned = this.#board.clone();
    const game = new Game(this.level, { seed: this.seed });
    game.#history = this.#history;
    return game;
  }

  /** The game so far, as plain JSON data. */
  save(): Replay {
    const { level, seed, score, status } = this;
    const actions = actionsOf(this.#history, this.#board.terrain);
    const format = 'gridfall-replay';
    return { format, version: 1, rules: RULES_VERSION, level, seed, actions, score, status };
  }
}
