/**
 * How good a position is, in rough units of one cleared candy. Only differences matter. A tile is
 * valued by the goals that count it and by what it does, never by its name.
 */
import type { Board } from '../engine/board';
import { counts, goalsMet, progressOf, type GoalRow } from '../engine/goals';
import { COLOR_BITS, layersOf, SOLID, tileIndex, timerOf } from '../engine/pieces';
import { perTerrain, type Terrain } from '../engine/terrain';
import { CANDY, type Tile } from '../engine/tile-table';
import { routesOf } from './routes';

export const W = {
  COLLECTED: 4,
  LAYER: 10,
  OBSTACLE: 5,
  DESCENT: 12,
  SWAP: 40,
  ROOM: 6,
  EDGE: 0,
  SPARE: 0.3,
  ...(globalThis as { W?: object }).W,
};
const WIN = 10_000;
const THREAT = 120;

interface Values {
  /** By tile: what each layer costs while it is on the board. */
  readonly obstacle: Float64Array;
  /** The planes that hold obstacles, or tiles that must all go. */
  readonly planes: readonly number[];
  /** By cell: more for those that few matches reach. */
  readonly hardness: Float64Array;
}

function isObstacle({ index, declared, blasts, causes }: Tile): boolean {
  if (declared.afterMove) return /spread|lose/.test(declared.afterMove.does);
  const isLoose = declared.place === 'under' || (declared.place === 'piece' && declared.matches);
  return index !== CANDY && !isLoose && causes !== 0 && blasts.length === 0 && !declared.exits;
}

function findValues({ tiles, goals, size, cells, flow, sides }: Terrain): Values {
  const obstacle = new Float64Array(128);
  for (const tile of tiles) if (isObstacle(tile)) obstacle[tile.index] = W.OBSTACLE;
  const hardness = new Float64Array(size);
  for (const at of cells) {
    const closed = sides.filter((side) => flow.steps[at + side] === 0).length;
    hardness[at] = 1 + W.EDGE * closed;
  }
  const planes = [...new Set(tiles.filter(isObstacle).map(({ plane }) => plane))];
  return { obstacle, planes, hardness };
}

const valuesOf = /* @__PURE__ */ perTerrain(findValues);

/** What an ingredient still costs: the swaps that it needs, and then the pieces that must go beneath it. */
function journeyCost(board: Board, from: number): number {
  const { pieces, covers, terrain } = board;
  const { below, exits } = terrain.flow;
  const { swaps, room } = routesOf(terrain);
  let beneath = 0;
  let holes = 0;
  for (let at = from; !exits.includes(at) && (at = below[at]) !== 0;) {
    if (pieces[at] === 0 && covers[at] === 0) holes++;
    else beneath += covers[at] === 0 ? 1 : 1 + layersOf(covers[at]);
  }
  if (swaps[from] === 0) return W.DESCENT * beneath;
  // Off its way, it should stay high: each fall is a chance to move it over, and the floor has none.
  const spare = Math.min(swaps[from] + 2, Math.max(0, room[from] - holes));
  return (
    W.DESCENT * terrain.rows +
    W.SWAP * swaps[from] +
    W.ROOM * (swaps[from] + 2 - spare) * swaps[from]
  );
}

function tileGoalValue(board: Board, goal: GoalRow): number {
  const { hardness } = valuesOf(board.terrain);
  const { rows, cols } = board.terrain;
  const missing = goal.target - progressOf(board, goal);
  if (goal.target > 0 && missing <= 0) return 0;
  let value = 0;
  let travellers = 0;
  let exits = false;
  for (const plane of goal.planes) {
    const words = board.planes[plane];
    for (let at = 0; at < words.length; at++) {
      if (!counts(goal, words[at])) continue;
      const { declared } = board.tileOf(words[at]);
      if (declared.exits) {
        value -= journeyCost(board, at);
        travellers++;
        exits = true;
      } else if (goal.target === 0) value -= W.LAYER * layersOf(words[at]) * hardness[at];
      else value += W.LAYER / 2 / layersOf(words[at]);
    }
  }
  if (goal.target === 0) return value;
  const each =
    exits || board.due.length > 0 || goal.type === 'ingredients'
      ? W.DESCENT * (rows + cols)
      : 2 * W.LAYER;
  return (
    value -
    each * (missing - Math.min(missing, travellers)) -
    (exits ? W.DESCENT * Math.min(missing, travellers) : 0)
  );
}

function obstacleCost(board: Board): number {
  const { obstacle, planes } = valuesOf(board.terrain);
  let cost = 0;
  for (const plane of planes) {
    const words = board.planes[plane];
    for (let at = 0; at < words.length; at++) {
      const word = words[at];
      if (word <= COLOR_BITS || word === SOLID || obstacle[tileIndex(word)] === 0) continue;
      cost += obstacle[tileIndex(word)] * layersOf(word);
      if (board.tileOf(word).declared.afterMove?.does === 'lose')
        cost += THREAT / (timerOf(word) || 1);
    }
  }
  return cost;
}

export function evaluate(board: Board): number {
  const { goals, level } = board.terrain;
  const perPoint = 1 / (level.scoring.candy || 1);
  let value = board.score * perPoint * W.SPARE - obstacleCost(board);
  for (let at = 0; at < goals.length; at++) {
    const goal = goals[at];
    const missing = Math.max(0, goal.target - progressOf(board, goal));
    if (goal.type === 'score') value -= missing * perPoint;
    else if (goal.type === 'collect') value -= missing * W.COLLECTED;
    else value += tileGoalValue(board, goal);
  }
  if (board.won || goalsMet(board)) return value + WIN;
  return board.doom ? value - WIN : value;
}
