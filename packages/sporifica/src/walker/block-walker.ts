/** One ant, walked by the kernel. */
import { boxContains } from '@gridfall/grid-core';
import * as layout from '../../kernels/layout';
import { BlockPlane } from '../plane/block-plane';
import { Heap } from '../plane/heap';
import { PlainWalker } from './plain-walker';
import { Walker, type Ant, type Stop, type World } from './walker';

/** Walkers that share a heap, and walk in one loop. Each still ends just where it would alone. */
export interface Company {
  readonly heap: Heap;
  readonly walkers: Set<BlockWalker>;
}

/** The fastest walker that this host allows. */
export function createWalker(world: World, ants: readonly Ant[], company?: Company): Walker {
  const heap = ants.length === 1 ? (company?.heap ?? Heap.open()) : undefined;
  return heap ? new BlockWalker(world, ants, heap, company?.walkers) : new PlainWalker(world, ants);
}

class BlockWalker extends Walker<BlockPlane> {
  /** The index of its first register among the heap's words. */
  private readonly base: number;
  /** The burst to which it has been asked to walk. */
  private goal = 0;

  constructor(
    world: World,
    ants: readonly Ant[],
    private readonly heap: Heap,
    private readonly company?: Set<BlockWalker>,
  ) {
    super(world, new BlockPlane(world.rule, world.maxMemory, heap), ants);
    const { address, table, blockValues } = this.plane.rule;
    const edges = !world.board ? layout.ENDLESS : world.wraps ? layout.WRAPPED : layout.OPEN;
    this.base = heap.take(layout.ANT_BYTES) / 4;
    heap.words.set(
      [address, table, blockValues * layout.VISIT_BYTES, edges, -1, 0, 0, -1],
      this.base + layout.RULE,
    );
    heap.retain();
    company?.add(this);
  }

  sibling(world: World, ants: readonly Ant[]): BlockWalker {
    return new BlockWalker(world, ants, this.heap);
  }

  /** In company, it goes only as far as all can, and not at all while one of the others has something else to do. */
  walk(bursts: number): void {
    const { heap, company } = this;
    this.goal = this.bursts + bursts;
    this.isStopped = false;
    while (this.mayWalk) {
      this.plane.tileAround(this.ants[0].row, this.ants[0].col);
      if (this.halt()) return;
      if (company?.size === layout.MAX_LANES) {
        this.walkTogether([...company]);
        return;
      }
      this.load();
      heap.exports.walk(4 * this.base, layout.MOVE_BIAS);
      this.unload();
    }
  }

  compare(other: this, bursts: number): number {
    for (const { plane, ants } of [this, other]) plane.tileAround(ants[0].row, ants[0].col);
    for (const walker of [this, other]) {
      walker.goal = walker.bursts + bursts;
      walker.load();
    }
    const differed = this.heap.exports.compare(4 * this.base, 4 * other.base);
    for (const walker of [this, other]) walker.unload();
    return differed;
  }

  override setStop(stop: Stop | undefined): void {
    super.setStop(stop);
    const { row = 0, col = 0, heading = -1 } = stop?.at ?? {};
    this.heap.words.set([stop?.side ?? -1, row, col, heading], this.base + layout.STOP_SIDE);
    if (stop?.at) this.plane.markAll();
  }

  override watch(): void {
    super.watch();
    this.plane.markAll();
  }

  override release(): void {
    super.release();
    this.company?.delete(this);
    this.heap.free(4 * this.base, layout.ANT_BYTES);
    this.heap.release();
  }

  private get mayWalk(): boolean {
    return this.bursts < this.goal && !this.end && !this.isStopped;
  }

  private walkTogether(lanes: readonly BlockWalker[]): void {
    if (
      !lanes.every(({ mayWalk, plane, ants: [ant] }) => mayWalk && plane.hasTile(ant.row, ant.col))
    )
      return;
    lanes.forEach((walker, lane) => {
      walker.load();
      walker.loadLaneTable();
      this.heap.words[layout.LANES / 4 + lane] = 4 * walker.base;
    });
    this.heap.exports.walkTogether();
    for (const walker of lanes) walker.unload();
  }

  /** Makes the next burst if it halts, which the kernel leaves to us. */
  private halt(): boolean {
    const {
      rule,
      plane,
      ants: [ant],
    } = this;
    const move = rule.halts
      ? rule.moves[ant.state * rule.colors + plane.colorAt(ant.row, ant.col)]
      : 0;
    if (!(move & layout.HALTS)) return false;
    plane.paint(ant.row, ant.col, move & 0xff);
    ant.state = (move >> 16) & 0xff;
    this.end = ant.end = 'halted';
    this.infections += move >> 24;
    this.bursts++;
    return true;
  }

  private load(): void {
    const {
      base,
      heap: { words },
      ants: [ant],
    } = this;
    words[base + layout.ROW] = ant.row;
    words[base + layout.COL] = ant.col;
    words[base + layout.HEADING] = ant.heading;
    words[base + layout.STATE] = ant.state;
    words[base + layout.TILE] = this.plane.tileAround(ant.row, ant.col);
    words[base + layout.BUDGET] = this.goal - this.bursts;
    for (let side = 0; side < 4; side++) words[base + layout.BOX + side] = this.reached[side];
  }

  private loadLaneTable(): void {
    const {
      heap,
      plane: { rule },
    } = this;
    const isNew = rule.laneTable === undefined;
    rule.laneTable ??= heap.take(2 * rule.tableBytes);
    heap.words[this.base + layout.LANE_TABLE] = rule.laneTable;
    if (isNew) heap.exports.fillLanes(4 * this.base);
  }

  private unload(): void {
    const {
      base,
      heap: { words },
      ants: [ant],
      world: { board },
    } = this;
    const walked = words[base + layout.BUDGET] - words[base + layout.LEFT];
    ant.row = words[base + layout.ROW];
    ant.col = words[base + layout.COL];
    ant.heading = words[base + layout.HEADING];
    ant.state = words[base + layout.STATE];
    let isAtRecord = false;
    for (let index = 0; index < words[base + layout.RECORDS]; index++) {
      const record = words[base + layout.RECORD_LOG + index];
      isAtRecord = this.widen(record & 3, this.bursts + (record >> 2)) || isAtRecord;
    }
    this.infections += words[base + layout.INFECTIONS];
    this.bursts += walked;
    if (board && !boxContains(board, ant.row, ant.col)) this.end = ant.end = 'left';
    if (walked) this.testStop(isAtRecord);
  }
}
