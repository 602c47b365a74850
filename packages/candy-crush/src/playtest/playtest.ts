import { batchJob, Random, runJob } from '@gridfall/grid-core';
import type { Batch, BatchRecipe, Job, Tally } from '@gridfall/grid-core';
import { argument, jobIn } from '@gridfall/grid-core/internal';
import { BOT_NAMES, BOTS_VERSION, playerOf, type BotName, type Player } from '../bots/players';
import type { Bot } from '../bots/view';
import type { Board } from '../engine/board';
import { begin, deal } from '../engine/deal';
import { terrainOf } from '../engine/terrain';
import { perform } from '../game/actions';
import { playPacked } from '../game/moves';
import { RULES_VERSION } from '../game/replay';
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
const COMMAND = 'candy playtest';

/** What checkpoints and shards store. Games played under two versions must not add up. */
interface PlaytestJob extends PlaytestOptions {
  readonly rules: number;
  readonly bots?: number;
  readonly levels: readonly { readonly name: string; readonly level: LevelInput }[];
}

/** Game i has the same seed for every level and bot, which makes comparisons sharper. */
function gameSeed(seed: number, game: number): number {
  const random = new Random(seed, game);
  return (random.uint32() >>> 11) * 2 ** 32 + random.uint32();
}

/** Plays until the game ends, and yields after every `movesASlice` moves. */
function* playOn(board: Board, player: Player, movesASlice: number): Job<void> {
  for (let moves = 1; !board.ending; moves++) {
    const choice = player(board);
    playPacked(board, typeof choice === 'number' ? choice : yield* choice);
    if (moves % movesASlice === 0) yield { done: 0 };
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
  const movesASlice = bot === 'random' ? Math.ceil(2048 / board.terrain.size) : 1;
  let granted = level.moves;
  yield* playOn(board, player, movesASlice);
  tallyOutcome(tally, prefix, board);
  onEnd?.(board);
  if (board.ending === 'out-of-moves' && horizon > granted) {
    perform(board, { type: 'add-moves', count: horizon - granted });
    granted = horizon;
    yield* playOn(board, player, movesASlice);
  }
  tallyMoves(tally, prefix, board, granted - board.movesLeft);
}

function readPlaytestOptions(options: PlaytestOptions): Required<PlaytestOptions> {
  const root = argument('options', options);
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

/**
 * Playtests of several levels as one batch. A unit is one game; the levels take turns.
 *
 * @throws As `playtest` does.
 * @example
 * const { result } = await runBatch(playtestBatch([first, second], { games: 1e5 }));
 */
export function playtestBatch(
  levels: readonly LevelInput[],
  options: PlaytestOptions,
): Batch<PlaytestRecord[], PlaytestRow> {
  const { games, bot, seed, maxMoves } = readPlaytestOptions(options);
  const inputs = argument('levels', levels).items('a list of levels', 1);
  const trials = inputs.map(({ value }, at): Trial => {
    const level = parseLevel(value);
    return { level, prefix: `${at} `, games, horizon: Math.max(level.moves, maxMoves) };
  });
  const job: PlaytestJob = {
    rules: RULES_VERSION,
    bots: BOTS_VERSION,
    levels: trials.map(({ level }, at) => ({ name: level.name ?? `Level ${at + 1}`, level })),
    games,
    seed,
    maxMoves: options.maxMoves,
    bot,
  };
  return {
    units: games * trials.length,
    recipe:
      typeof bot === 'string'
        ? { module: '@gridfall/candy-crush', command: COMMAND, job }
        : undefined,
    csv: {
      header: 'level,game,seed,status,score,moves',
      line: ({ level, game, seed, status, score, moves }) =>
        [level, game, seed, status, score, moves].join(),
    },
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

/**
 * Makes a batch of this package again. `@gridfall/node` calls this in its threads, and to merge.
 *
 * @throws `bad-file` for a recipe of another package.
 */
export function openBatch(recipe: BatchRecipe): Batch<unknown, unknown> {
  const { levels, games, seed, maxMoves, bot } = jobIn(recipe, COMMAND) as PlaytestJob;
  // The job of a bot from a file can be merged, which plays no game.
  const options = { games, seed, maxMoves, bot: typeof bot === 'string' ? bot : undefined };
  return playtestBatch(
    levels.map(({ level }) => level),
    options,
  );
}

function* firstOf(job: Job<PlaytestRecord[]>): Job<PlaytestRecord> {
  return (yield* job)[0];
}

/** `playtest` as a job. Its progress counts games. */
export function playtestJob(level: LevelInput, options: PlaytestOptions): Job<PlaytestRecord> {
  return firstOf(batchJob(playtestBatch([level], options)));
}

/**
 * Has a bot play a level many times. The result depends only on the level and the options.
 *
 * @param level - A level, its JSON text, or a bare matrix of colours.
 * @param options - `games` is needed.
 * @throws `bad-level`; `bad-option`; `illegal-move` if a bot of your own makes one.
 * @example
 * playtest(level, { games: 1000, bot: 'lookahead' }).winRate;
 */
export function playtest(level: LevelInput, options: PlaytestOptions): PlaytestRecord {
  return runJob(playtestJob(level, options));
}
