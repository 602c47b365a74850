/** What the bots take each of a level's tiles to be worth, in cleared candies. */
import { PIECE } from '../engine/pieces';
import { perTerrain, type Terrain } from '../engine/terrain';
import { CANDY, type BlastRow, type Tile } from '../engine/tile-table';

const OBSTACLE = 5;

interface Values {
  /** By tile: what each layer costs while it is on the board. */
  readonly obstacle: Float64Array;
  /** By tile: what its blast is likely to bring. */
  readonly power: Float64Array;
  /** The planes that hold such tiles. */
  readonly planes: readonly number[];
  /** By goal: whether its tiles must get to an exit. */
  readonly travels: readonly boolean[];
}

function isObstacle({ index, declared, blasts, causes }: Tile): boolean {
  const { afterMove, place, matches, exits } = declared;
  if (/spread|lose/.test(afterMove?.does ?? '')) return true;
  const isLoose = place === 'under' || (place === 'piece' && matches);
  return index !== CANDY && !isLoose && causes !== 0 && blasts.length === 0 && !exits;
}

/** About the cells that a blast hits on a board of the usual size. A colour's is raised for its pairings. */
const AREAS: Record<string, number> = {
  cell: 3,
  row: 10,
  column: 10,
  square: 8,
  color: 24,
  board: 60,
};

function powerOf({ area, count }: BlastRow): number {
  if (typeof area === 'string') return count * (AREAS[area] ?? 20);
  return count * Math.min(60, area.join('').replaceAll('.', '').replaceAll('*', 'xxx').length);
}

function findValues({ tiles, goals }: Terrain): Values {
  const obstacle = Float64Array.from(tiles, (tile) => (isObstacle(tile) ? OBSTACLE : 0));
  const power = Float64Array.from(tiles, ({ blasts, times, plane, goals: counting }) =>
    // What lies still, or must go for a goal, is not to be saved up.
    plane === PIECE && counting.length === 0
      ? blasts.reduce((sum, blast) => sum + times * powerOf(blast), 0)
      : 0,
  );
  const valued = tiles.filter(({ index }) => obstacle[index] + power[index] > 0);
  const planes = [...new Set(valued.map(({ plane }) => plane))];
  const travels = goals.map((goal) =>
    tiles.some(({ index, declared }) => goal.tiles[index] && declared.exits),
  );
  return { obstacle, power, planes, travels };
}

export const valuesOf = /* @__PURE__ */ perTerrain(findValues);
