/** A board as planes of bytes: tiles, colours and timers, and then what the level fixes. */
import { Random } from '@gridfall/grid-core';
import { Board } from '../engine/board';
import { COLOR_BITS, layersOf, PIECE, PLANES, tileIndex, timerOf } from '../engine/pieces';
import type { Terrain } from '../engine/terrain';
import { cellAt, type Cell } from '../game/cells';

/** By `COVER`, `PIECE` and `UNDER`. */
const COLOR_NAMES = ['cover-color', 'color', 'under-color'];
const DIRECTIONS = ['up', 'right', 'down', 'left'];
/** No value in a plane is higher. */
const MOST = 127;

type Feature = readonly [name: string, valueIn: (cell: Cell) => number | boolean | undefined];

/** The planes of the fixed features that a level has. */
function fixedPlanes(terrain: Terrain): { name: string; values: number[] }[] {
  const { rows, cols } = terrain;
  const empty = new Board(terrain, new Random());
  const cells = Array.from({ length: rows * cols }, (_, at) =>
    cellAt(empty, terrain.index([Math.floor(at / cols), at % cols])),
  );
  const features: Feature[] = [
    ...['open', 'wall', 'gap'].map((name): Feature => [name, (cell) => cell.terrain === name]),
    ['spawner', (cell) => cell.spawner],
    ['exit', (cell) => cell.exit],
    ['cannon', (cell) => cell.cannon],
    ['portal-in', (cell) => cell.portalIn],
    ['portal-out', (cell) => cell.portalOut],
    ...(['gravity', 'conveyor'] as const).flatMap((key) =>
      DIRECTIONS.map((way): Feature => [`${key}:${way}`, (cell) => cell[key] === way]),
    ),
  ];
  return features
    .map(([name, valueIn]) => ({
      name,
      values: cells.map((cell) => Math.min(MOST, Number(valueIn(cell) ?? 0))),
    }))
    .filter(({ values }) => values.some(Boolean));
}

export class Planes {
  readonly names: string[] = [];
  /** One game's planes, with only the fixed features drawn. */
  readonly blank: Uint8Array;
  private readonly area: number;
  /** The cells in play, and where each lies in a plane. */
  private readonly cells: Int32Array;
  private readonly places: Int32Array;
  /** Those of the board's three planes that the level has tiles for. */
  private readonly used: readonly number[];
  /** By plane of the board: where the plane before that of colour 1 starts. */
  private readonly colorStarts: Int32Array;
  /** By tile: where the plane of its timer starts, or 0. */
  private readonly timerStarts: Int32Array;

  constructor(terrain: Terrain) {
    const { rows, cols, cells, rowOf, colOf, tiles, level } = terrain;
    const area = (this.area = rows * cols);
    const add = (name: string): number => area * (this.names.push(name) - 1);
    this.cells = Int32Array.from(cells);
    this.places = Int32Array.from(cells, (at) => rowOf[at] * cols + colOf[at]);
    this.used = PLANES.filter((plane) => tiles.some((tile) => tile.plane === plane));

    for (const { declared } of tiles) add(`tile:${declared.name}`);
    this.colorStarts = new Int32Array(PLANES.length);
    for (const plane of [PIECE, ...PLANES.filter((other) => other !== PIECE)]) {
      if (!tiles.some((tile) => tile.plane === plane && tile.declared.colored)) continue;
      this.colorStarts[plane] = area * (this.names.length - 1);
      for (let color = 1; color <= level.colors; color++) add(`${COLOR_NAMES[plane]}:${color}`);
    }
    this.timerStarts = Int32Array.from(tiles, ({ declared }) =>
      declared.afterMove?.wait ? add(`timer:${declared.name}`) : 0,
    );

    const fixed = fixedPlanes(terrain);
    this.blank = new Uint8Array(area * (this.names.length + fixed.length));
    for (const { name, values } of fixed) this.blank.set(values, add(name));
  }

  draw(board: Board, bytes: Uint8Array, start: number): void {
    const { area, cells, places, timerStarts, used } = this;
    bytes.set(this.blank, start);
    for (let pass = 0; pass < used.length; pass++) {
      const words = board.planes[used[pass]];
      const colorStart = this.colorStarts[used[pass]];
      for (let next = 0; next < cells.length; next++) {
        const word = words[cells[next]];
        if (word === 0) continue;
        const place = start + places[next];
        // Most words are plain candies, which are just their colour.
        if (word <= COLOR_BITS) {
          bytes[place] = 1;
          bytes[place + colorStart + word * area] = 1;
          continue;
        }
        const tile = tileIndex(word);
        const color = word & COLOR_BITS;
        bytes[place + tile * area] = layersOf(word);
        if (color !== 0) bytes[place + colorStart + color * area] = 1;
        if (timerStarts[tile] !== 0) bytes[place + timerStarts[tile]] = timerOf(word);
      }
    }
  }
}
