import { GridfallError } from '@gridfall/grid-core';
import { linearAxis } from './axis';
import { drawChart, type PlotOptions, type Point, type Series } from './chart';

/** One level's line. */
export interface PlaytestCurve {
  readonly name: string;
  /** The share of games won, from 0 to 1, at each limit of moves. */
  readonly points: readonly { readonly moves: number; readonly winRate: number }[];
  /** The level's own limit, which is marked on its line. Left out, the last point is. */
  readonly moveLimit?: number;
}

function isPoint(point: unknown): boolean {
  const { moves, winRate } = Object(point) as PlaytestCurve['points'][number];
  return (
    Number.isSafeInteger(moves) &&
    moves >= 0 &&
    Number.isFinite(winRate) &&
    winRate >= 0 &&
    winRate <= 1
  );
}

function isCurve(curve: unknown): boolean {
  const { name, points } = Object(curve) as Record<string, unknown>;
  return typeof name === 'string' && Array.isArray(points) && points.every(isPoint);
}

function toSeries({ name, points: given, moveLimit }: PlaytestCurve): Series {
  const points = given
    .map(({ moves, winRate }): Point => [moves, 100 * winRate])
    .sort((a, b) => a[0] - b[0]);
  const marked =
    moveLimit === undefined ? points.slice(-1) : points.filter(([x]) => x === moveLimit);
  return { name, points, marked };
}

/**
 * A plot, as SVG, of the win rate at each limit of moves, with a line for each level.
 *
 * @throws `bad-option`.
 * @example
 * playtestPlot([{ name: 'Level 1', points: playtest(level, { games: 100 }).curve }]);
 */
export function playtestPlot(curves: readonly PlaytestCurve[], options?: PlotOptions): string {
  const list: unknown = curves;
  if (!Array.isArray(list) || list.length === 0 || !list.every(isCurve)) {
    const reason =
      'Pass curves as [{ name, points: [{ moves, winRate }] }], with rates from 0 to 1.';
    throw new GridfallError('bad-option', reason);
  }
  const series = curves.map(toSeries);
  const longest = series.reduce((most, { points }) => Math.max(most, points.at(-1)?.[0] ?? 0), 1);
  const x = linearAxis('Move limit', longest);
  const y = linearAxis('Win rate', 100, '%');
  return drawChart(
    { title: 'Win rate by move limit', x, y, series, whenEmpty: 'No game was played.' },
    options,
  );
}
