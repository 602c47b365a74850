/**
 * How good a position is, in rough units of one cleared candy. Only differences matter. A tile is
 * valued by the goals that count it and by what it does, never by its name.
 */
import type { Board } from '../engine/board';
import { counts, progressOf, type GoalRow } from '../engine/goals';
import { COLOR_BITS, layersOf, SOLID, tileIndex, timerOf } from '../engine/pieces';
import { journeyCost } from './routes';
import { valuesOf, W } from './values';

const WIN = 10_000;
/** For a tile that loses the game after the next move. */
const THREAT = 120;

/** The cost of what a goal for tiles still needs. It is 0 only once the goal is met. */
function tileGoalCost(board: Board, goal: GoalRow): number {
  const { hardness, travels } = valuesOf(board.terrain);
  const { rows, cols } = board.terrain;
  const missing = goal.target - progressOf(board, goal);
  if (goal.target > 0 && missing <= 0) return 0;
  const toCome = travels[goal.index] ? W.DESCENT * (rows + cols) : 2 * W.LAYER;
  let cost = goal.target > 0 ? missing * toCome : 0;
  let seen = 0;
  for (const plane of goal.planes) {
    const words = board.planes[plane];
    for (let at = 0; at < words.length; at++) {
      const word = words[at];
      if (!counts(goal, word)) continue;
      if (board.tileOf(word).declared.exits) {
        if (goal.target === 0) cost += journeyCost(board, at);
        else if (seen++ < missing) cost += journeyCost(board, at) - toCome;
      } else if (goal.target === 0) cost += W.LAYER * layersOf(word) * hardness[at];
      // Only whole tiles count here, but one that has lost layers is nearer to counting.
      else if (seen++ < missing) cost -= W.LAYER / layersOf(word);
    }
  }
  return cost;
}

/** What the specials on the board are likely to bring, less what its obstacles cost. */
function tilesValue(board: Board, stored: number): number {
  const { obstacle, power, planes } = valuesOf(board.terrain);
  let value = 0;
  for (let next = 0; next < planes.length; next++) {
    const words = board.planes[planes[next]];
    for (let at = 0; at < words.length; at++) {
      const word = words[at];
      if (word <= COLOR_BITS || word === SOLID) continue;
      const index = tileIndex(word);
      value += stored * power[index] - obstacle[index] * layersOf(word);
      const timer = timerOf(word);
      if (timer > 0 && board.tileOf(word).declared.afterMove?.does === 'lose')
        value -= THREAT / timer;
    }
  }
  return value;
}

/** `stored` is how much a special counts while it waits on the board. */
export function evaluate(board: Board, stored = W.STORED): number {
  const { goals, level } = board.terrain;
  const perPoint = 1 / (level.scoring.candy || 1);
  let cost = 0;
  for (let at = 0; at < goals.length; at++) {
    const goal = goals[at];
    const missing = Math.max(0, goal.target - progressOf(board, goal));
    if (goal.type === 'score') cost += missing * perPoint;
    else if (goal.type === 'collect')
      cost += W.COLLECTED * (missing + (W.BALANCE * missing * missing) / goal.target);
    else cost += tileGoalCost(board, goal);
  }
  // Points that no goal asks for still break ties.
  const spare = board.score * perPoint * W.SPARE;
  if (board.won || (cost === 0 && goals.length > 0)) return W.WIN + spare;
  return (
    spare + tilesValue(board, stored * Math.min(1, cost / W.FADE)) - cost - (board.doom ? WIN : 0)
  );
}
