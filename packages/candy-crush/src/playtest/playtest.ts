import { batchJob, Random, runJob, type Batch, type Job, type Tally } from '@gridfall/grid-core';
import { BOT_NAMES, playerOf, type BotName, type Player } from '../bots/players';
import type { Bot } from '../bots/view';
import type { Board } from '../engine/board';
import { begin, deal } from '../engine/deal';
import { terrainOf } from '../engine/terrain';
import { Field } from '../fields';
import { perform } from '../game/actions';
import { playPacked } from '../game/moves';
import { statusOf, type Status } from '../game/state';
import { parseLevel } from '../level/parse';
import { MAX_MOVES, type LevelInput } from '../level/types';
import { summarize, tallyMoves, tallyOutcome, type PlaytestRecord, type Trial } from './summary';

export interface PlaytestOptions {
  /** Of each level. */
  readonly games: number;
  /** `greedy` unless given. */
  readonly bot?: BotName | Bot;
  readonly seed?: number;
  /** Lets lost games go on to this many moves, so that the curve shows higher limits too. */
  readonly maxMoves?: number;
}

/** One game, as it stood at the level's own limit. */
export interface PlaytestRow {
  /** The level's place in the list. */
  readonly level: number;
  readonly game: number;
  /** A `Game` with this seed has the same opening and refills. */
  readonly seed: number;
  readonly status: Status;
  readonly score: number;
  readonly moves: number;
}

const MAX_GAMES = 1e9;

/** Game i has the same seed for every level and bot, which makes comparisons sharper. */
function gameSeed(seed: number, game: number): number {
  const random = new Random(seed, game);
  return (random.uint32() >>> 11) * 2 ** 32 + random.uint32();
}

/** Plays until the game ends, and yields after every `pace` moves. */
function* playOn(board: Board, player: Player, pace: number): Job<void> {
  for (let moves = 1; !board.ending; moves++) {
    const choice = player(board);
    playPacked(board, typeof choice === 'number' ? choice : yield* choice);
    if (moves % pace === 0) yield { done: 0 };
  }
}

function* playGame(
  trial: Trial,
  bot: BotName | Bot,
  seed: number,
  tally: Tally,
  onEnd?: (board: Board) => void,
): Job<void> {
  const { level, prefix, horizon } = trial;
  const board = begin(deal(terrainOf(level), seed));
  const player = playerOf(bot, board.terrain, new Random(seed, 1));
  const pace = bot === 'random' ? Math.ceil(2048 / board.terrain.size) : 1;
  let granted = level.moves;
  yield* playOn(board, player, pace);
  tallyOutcome(tally, prefix, board);
  onEnd?.(board);
  if (board.ending === 'out-of-moves' && horizon > granted) {
    perform(board, { type: 'add-moves', count: horizon - granted });
    granted = horizon;
    yield* playOn(board, player, pace);
  }
  tallyMoves(tally, prefix, board, granted - board.movesLeft);
}

function readOptions(options: PlaytestOptions): Required<PlaytestOptions> {
  const root = new Field(options, { name: 'options', code: 'bad-option' });
  root.only(['games', 'bot', 'seed', 'maxMoves']);
  const [bot, seed, maxMoves] = ['bot', 'seed', 'maxMoves'].map((key) => root.get(key));
  if (bot.given && typeof bot.value !== 'function') bot.choice(BOT_NAMES);
  return {
    games: root.get('games').whole(1, MAX_GAMES),
    bot: options.bot ?? 'greedy',
    seed: seed.given ? seed.whole(0) : 0,
    maxMoves: maxMoves.given ? maxMoves.whole(1, MAX_MOVES) : 1,
  };
}

/** Playtests of several levels as one batch. A unit is one game; the levels take turns. */
export function playtestBatch(
  levels: readonly LevelInput[],
  options: PlaytestOptions,
): Batch<PlaytestRecord[], PlaytestRow> {
  const { games, bot, seed, maxMoves } = readOptions(options);
  const inputs = new Field(levels, { name: 'levels', code: 'bad-option' }).items(
    'a list of levels',
    1,
  );
  const trials = inputs.map(({ value }, at): Trial => {
    const level = parseLevel(value);
    return { level, prefix: `${at} `, games, horizon: Math.max(level.moves, maxMoves) };
  });
  return {
    units: games * trials.length,
    runUnit(unit, tally, onRow) {
      const level = unit % trials.length;
      const game = Math.floor(unit / trials.length);
      const ownSeed = gameSeed(seed, game);
      const report = (board: Board): void => {
        const moves = trials[level].level.moves - board.movesLeft;
        onRow?.({ level, game, seed: ownSeed, status: statusOf(board), score: board.score, moves });
      };
      return playGame(trials[level], bot, ownSeed, tally, report);
    },
    summarize: (tally) => trials.map((trial) => summarize(tally, trial)),
  };
}

function* firstOf(job: Job<PlaytestRecord[]>): Job<PlaytestRecord> {
  return (yield* job)[0];
}

/** `playtest` as a job. Its progress counts games. */
export function playtestJob(level: LevelInput, options: PlaytestOptions): Job<PlaytestRecord> {
  return firstOf(batchJob(playtestBatch([level], options)));
}

/** Has a bot play a level many times. The result depends only on the level and the options. */
export function playtest(level: LevelInput, options: PlaytestOptions): PlaytestRecord {
  return runJob(playtestJob(level, options));
}
