/** A playtest's tally holds only counts, such as how many games ended on each score. */
import { addToTally, type Tally } from '@gridfall/grid-core';
import type { Board } from '../engine/board';
import { terrainOf } from '../engine/terrain';
import type { Goal, Level } from '../level/types';

export type Interval = readonly [low: number, high: number];

export interface PlaytestRecord {
  readonly games: number;
  /** Within the level's own move limit, as is all else but `curve` and `movesPlayed`. */
  readonly wins: number;
  readonly winRate: number;
  /** Wilson's 95% interval of the win rate. */
  readonly interval: Interval;
  readonly moveLimit: number;
  readonly movesPlayed: number;
  /** The win rate at each move limit. Past 1000, only where it changes, and at the end. */
  readonly curve: readonly { moves: number; winRate: number; interval: Interval }[];
  /** Percentiles by nearest rank. */
  readonly scores: Readonly<
    Record<'min' | 'p10' | 'p25' | 'p50' | 'p75' | 'p90' | 'max' | 'mean', number>
  >;
  /** For each star threshold, the games that were won with at least that score. */
  readonly stars: readonly number[];
  readonly shuffles: number;
  /** Games lost to a board that no shuffle could give a move. */
  readonly deadBoards: number;
  /** For each goal, the games that ended without it, and the mean share of it that was done. */
  readonly goals: readonly (Goal & { failures: number; meanProgress: number })[];
}

const Z_95 = 1.959963984540054;
const DENSE_CURVE = 1000;

export function wilson(wins: number, games: number): Interval {
  const square = Z_95 * Z_95;
  const centre = (wins + square / 2) / (games + square);
  const half = (Z_95 * Math.sqrt((wins * (games - wins)) / games + square / 4)) / (games + square);
  return [wins === 0 ? 0 : centre - half, wins === games ? 1 : centre + half];
}

/** Counts a game as it stands at the level's own limit. `prefix` tells levels apart. */
export function tallyOutcome(tally: Tally, prefix: string, board: Board): void {
  const { goals, stars } = board.terrain.level;
  addToTally(tally, `${prefix}score ${board.score}`, 1);
  if (board.shuffles > 0) addToTally(tally, `${prefix}shuffles`, board.shuffles);
  if (board.ending === 'dead-board') addToTally(tally, `${prefix}dead`, 1);
  if (board.ending === 'goals-met') {
    stars?.forEach((threshold, at) => {
      if (board.score >= threshold) addToTally(tally, `${prefix}star ${at}`, 1);
    });
    return;
  }
  goals.forEach((goal, at) => {
    const shortfall = board.target(goal) - board.progress(goal);
    if (shortfall <= 0) return;
    addToTally(tally, `${prefix}failed ${at}`, 1);
    addToTally(tally, `${prefix}short ${at}`, shortfall);
  });
}

/** Counts the moves of a game that has been played as far as it will go. */
export function tallyMoves(tally: Tally, prefix: string, board: Board, moves: number): void {
  addToTally(tally, `${prefix}moves`, moves);
  if (board.ending === 'goals-met') addToTally(tally, `${prefix}won ${moves}`, 1);
}

/** The numbers that follow `start` in the tally's names, rising, each with its count. */
function histogram(tally: Tally, start: string): [value: number, count: number][] {
  return [...tally]
    .filter(([name]) => name.startsWith(start))
    .map(([name, count]): [number, number] => [Number(name.slice(start.length)), Number(count)])
    .sort(([first], [second]) => first - second);
}

function scoresOf(counts: [number, number][], games: number): PlaytestRecord['scores'] {
  const percentile = (percent: number): number => {
    let rank = Math.max(1, Math.ceil((percent * games) / 100));
    return counts.find(([, count]) => (rank -= count) <= 0)?.[0] ?? 0;
  };
  const [min, p10, p25, p50, p75, p90, max] = [0, 10, 25, 50, 75, 90, 100].map(percentile);
  const mean = counts.reduce((sum, [score, count]) => sum + score * count, 0) / games;
  return { min, p10, p25, p50, p75, p90, max, mean };
}

function curveOf(won: Map<number, number>, games: number, last: number): PlaytestRecord['curve'] {
  const curve = [];
  let wins = won.get(0) ?? 0;
  for (let moves = 1; moves <= last; moves++) {
    wins += won.get(moves) ?? 0;
    if (moves > DENSE_CURVE && moves < last && !won.has(moves)) continue;
    curve.push({ moves, winRate: wins / games, interval: wilson(wins, games) });
  }
  return curve;
}

export interface Trial {
  readonly level: Level;
  readonly prefix: string;
  readonly games: number;
  /** The most moves that a game is given. */
  readonly horizon: number;
}

export function summarize(tally: Tally, trial: Trial): PlaytestRecord {
  const { level, prefix, games } = trial;
  const count = (name: string): number => Number(tally.get(prefix + name) ?? 0);
  const won = histogram(tally, `${prefix}won `);
  const wins = won.reduce((sum, [moves, times]) => sum + (moves <= level.moves ? times : 0), 0);
  return {
    games,
    wins,
    winRate: wins / games,
    interval: wilson(wins, games),
    moveLimit: level.moves,
    movesPlayed: count('moves'),
    curve: curveOf(new Map(won), games, trial.horizon),
    scores: scoresOf(histogram(tally, `${prefix}score `), games),
    stars: (level.stars ?? []).map((_, at) => count(`star ${at}`)),
    shuffles: count('shuffles'),
    deadBoards: count('dead'),
    goals: level.goals.map((goal, at) => {
      const target = goal.type === 'jelly' ? terrainOf(level).jellyLayers : goal.target;
      const meanProgress = 1 - count(`short ${at}`) / games / target;
      return { ...goal, failures: count(`failed ${at}`), meanProgress };
    }),
  };
}
