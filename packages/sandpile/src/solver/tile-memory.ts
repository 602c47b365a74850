/** The memory of the toppling kernels: 8×8 tiles, the links of their ghosts, and the bands' queues. */
import { GridfallError } from '@gridfall/grid-core';
import { KERNEL_BASE, NEIGHBORS } from '@gridfall/grid-core/internal';
import * as header from '../../kernels/tile-header';
import { degreeOf } from '../domain/lattices';
import { forEachGhost, type Axis, type Layout } from './layout';

const LINK_BYTES = 20;
/** Threads that finish early take the others' bands, but each border between bands costs mail. */
const BANDS_A_THREAD = 4;
const LEAST_BAND_TILES = 128;

interface Plan {
  readonly isSquare: boolean;
  /** Tiles in a row, in a column, from a layer to the next, and in all. */
  readonly across: number;
  readonly down: number;
  readonly perLayer: number;
  readonly count: number;
  readonly bands: number;
  readonly bandTiles: number;
  readonly addresses: Record<'firstLinks' | 'queues' | 'links' | 'queued' | 'mail' | 'end', number>;
}

export interface Tiles extends Plan {
  readonly words: Int16Array;
  /** A byte a tile: whether it is in a queue, and whether it is to be put there. */
  readonly queued: Uint8Array;
  readonly mail: Uint8Array;
}

/** Where a cell's count lies, in 16-bit words from the first tile. Its sand lies 64 further on. */
export function wordOf(
  { across, perLayer, isSquare }: Plan,
  row: number,
  col: number,
  layer: number,
): number {
  // Tiles are 8×8, and a shell of spare ones lies around them.
  const tile = (layer + 1) * perLayer + ((row >> 3) + 1) * across + (col >> 3) + 1;
  if (!isSquare) return tile * 128 + (row & 7) * 8 + (col & 7);
  // A square's tile holds its 32 red counts, then its 32 black ones, as on a chessboard.
  const color = (row + col) & 1;
  // Rows k and k + 4 share a vector of 8 lanes, and a row has 4 cells of each colour.
  const vector = row & 3;
  const lane = (row & 4) + ((col & 7) >> 1);
  return tile * 128 + color * 32 + vector * 8 + lane;
}

/** Calls `visit` with the word of each ghost and of the cell it copies, and the tiles it touches. */
function forEachLink(
  layout: Layout,
  plan: Plan,
  visit: (from: number, to: number, readers: number[]) => void,
): void {
  const { layers, rows, cols, diagonal } = layout;
  const word = (row: number, col: number, layer = 0): number => wordOf(plan, row, col, layer);
  const inside = (place: number, { kept }: Axis): number => Math.max(0, Math.min(kept - 1, place));
  // With diagonal neighbours, a ghost touches the cells on either side of the nearest one too.
  const reach = NEIGHBORS[layout.lattice][0].some(([, down, across]) => down && across) ? 1 : 0;
  forEachGhost(layout, (row, col, layer, fromRow, fromCol, fromLayer) => {
    const readers = [-reach, reach].map(
      (by) => word(inside(row + by, rows), inside(col + by, cols), inside(layer, layers)) >> 7,
    );
    const from =
      diagonal && fromCol > fromRow ? word(fromCol, fromRow) : word(fromRow, fromCol, fromLayer);
    visit(from, word(row, col, layer), readers);
  });
  for (let row = 1; diagonal && row < rows.kept; row++) {
    const readers = [word(row, row) >> 7, word(row - 1, row - 1) >> 7];
    visit(word(row, row - 1), word(row - 1, row), readers);
  }
}

/** Where the parts of the kernel's memory lie: the tiles with an empty ring around them, their links, and a queue. */
function planMemory({ lattice, layers, rows, cols, layerStride }: Layout, threads = 1): Plan {
  const across = ((cols.kept + 7) >> 3) + 2;
  const down = ((rows.kept + 7) >> 3) + 2;
  const perLayer = layerStride && across * down;
  const count = perLayer * (layers.kept + 2) || across * down;
  // Each side of the shell that copies cells needs a link for each, and so does the diagonal.
  const sides = [layerStride && layers.kept + 2, rows.kept + 2, cols.kept + 2].map(
    (side) => side || 1,
  );
  const shell = sides[0] * sides[1] * sides[2];
  const faces = [layers, rows, cols].map(
    ({ wraps, size, kept }, axis) => (wraps ? 2 : Number(kept < size)) * (shell / sides[axis]),
  );
  const links = faces[0] + faces[1] + faces[2] + Math.min(rows.kept, cols.kept);
  // A band is whole rows of tiles.
  const wanted =
    threads > 1
      ? Math.min(BANDS_A_THREAD * threads, header.MOST_BANDS, Math.ceil(count / LEAST_BAND_TILES))
      : 1;
  const bandTiles = across * Math.ceil(count / across / wanted);
  const bands = Math.ceil(count / bandTiles);
  const firstLinks = KERNEL_BASE + 256 * count;
  const queues = firstLinks + 4 * count;
  const linksAt = queues + 4 * bands * (bandTiles + 1);
  const queued = linksAt + LINK_BYTES * links;
  const mail = queued + bands * bandTiles;
  const addresses = {
    firstLinks,
    queues,
    links: linksAt,
    queued,
    mail,
    end: mail + bands * bandTiles + 16,
  };
  return {
    isSquare: lattice === 'square',
    across,
    down,
    perLayer,
    count,
    bands,
    bandTiles,
    addresses,
  };
}

/** Refuses, before any memory is taken, a strip so thin that its tiles are mostly padding. */
export function checkFitsKernel(layout: Layout): void {
  if (planMemory(layout).addresses.end <= 2 ** 32) return;
  const shape = `${layout.rows.size}x${layout.cols.size}`;
  const reason = layout.layerStride
    ? `A box of ${layout.layers.size}x${shape} is too thin for its size. Put its shortest side first, or use a smaller one.`
    : `A strip of ${shape} is too long. Keep its long side below 20 million cells.`;
  throw new GridfallError('limit', reason);
}

/** Writes the lattice's neighbours as the masks and factors that its kernel reads. */
function writeTable(buffer: ArrayBufferLike, { lattice }: Layout, { perLayer }: Plan): void {
  const has = (down: number, across: number) => (lane: number) =>
    -Number(
      NEIGHBORS[lattice].at(-(lane & 1))?.some((step) => step[1] === down && step[2] === across),
    );
  const degree = degreeOf(lattice);
  const vectors = [
    has(-1, -1),
    has(-1, 1),
    has(-1, 0),
    has(1, 0),
    () => 2 ** 15 / degree,
    () => (degree === 6 ? 2 : degree >> 1),
  ];
  new Int16Array(buffer, header.TABLE).set(
    vectors.flatMap((laneOf) => Array.from({ length: 8 }, (_, lane) => laneOf(lane))),
  );
  new Uint32Array(buffer, header.TABLE + 16 * vectors.length)[0] = perLayer;
}

/** Empties the queues, and marks the shell of spare tiles so that they never join one. */
export function clearQueues({ across, down, perLayer, count, queued, mail }: Tiles): void {
  mail.fill(0);
  queued.fill(1);
  for (let start = perLayer; start < count - perLayer; start += across * down) {
    for (let row = 1; row < down - 1; row++)
      queued.fill(0, start + row * across + 1, start + (row + 1) * across - 1);
  }
}

/** Lays out the tiles and their links, for so many threads. */
export function layOut(
  reserve: (end: number) => ArrayBufferLike,
  layout: Layout,
  threads: number,
): Tiles {
  const plan = planMemory(layout, threads);
  const { across, count, bands, bandTiles, addresses: at } = plan;
  const buffer = reserve(at.end);
  if (!plan.isSquare) writeTable(buffer, layout, plan);
  const memory = new Uint32Array(buffer).fill(0, at.firstLinks / 4, at.queues / 4);
  let link = at.links;
  forEachLink(layout, plan, (from, to, readers) => {
    const first = at.firstLinks / 4 + (from >> 7);
    memory.set([memory[first], KERNEL_BASE + 2 * from, KERNEL_BASE + 2 * to, ...readers], link / 4);
    memory[first] = link;
    link += LINK_BYTES;
  });
  // These are the header's words, in order.
  memory.set(
    [KERNEL_BASE, across, at.queued, at.mail, at.firstLinks, at.queues, bandTiles, bands, threads],
    header.TILES / 4,
  );
  return {
    ...plan,
    words: new Int16Array(buffer, KERNEL_BASE, 128 * count),
    queued: new Uint8Array(buffer, at.queued, bands * bandTiles),
    mail: new Uint8Array(buffer, at.mail, bands * bandTiles),
  };
}
