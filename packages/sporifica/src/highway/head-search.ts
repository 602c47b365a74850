/**
 * Proves a period from the highway's head alone. At a record of one side of the visited box, the cells near
 * the ant are kept as a mark. Its deepest retreat since then bounds a half-plane H, and it has read nothing
 * else. If at a later record, a drift d farther on, H + d holds what H held, then every lap repeats, since
 * H + d lies inside H. A mark may lie before the onset, so a new one is taken each time the walk has doubled.
 */
import type { Work } from '@gridfall/grid-core/internal';
import { overlaps } from '../plane/plane';
import { depthOf, halfPlane, leastDepthOf } from '../walker/sides';
import type { Walker } from '../walker/walker';
import { proveSince, resembles, takeMark, type Mark } from './mark';
import { driftSince, type Proof } from './proof';

/** Looks find the highways that show sooner. */
const FIRST_MARK = 2 ** 24;
/** A mark goes back at least this many cells, and this many times the ant's last retreat. */
const [LEAST_DEPTH, SAFETY] = [256, 4];
/** Marks may take this share of the plane's memory, and comparing them a cell for so many bursts. */
const [MEMORY_SHARE, BURSTS_A_CELL] = [1 / 4, 16];

export interface Head {
  readonly mark: Mark;
  /** The least depth that the mark holds, and the least that the ant reached before the latest `watch`. */
  readonly floor: number;
  retreat: number;
  /** Whole comparisons that failed. */
  misses: number;
}

export interface HeadState {
  /** The side whose records are followed, or -1. */
  side: number;
  due: number;
  wantsMark: boolean;
  /** The ant's depth at the latest `watch`. */
  watched: number;
  heads: Head[];
}

function cellsOf({ mark }: Head): number {
  return mark.patches.reduce((sum, { cells }) => sum + cells.length, 0);
}

export class HeadSearch {
  constructor(
    private readonly walker: Walker,
    readonly state: HeadState = {
      side: -1,
      due: FIRST_MARK,
      wantsMark: false,
      watched: 0,
      heads: [],
    },
  ) {
    this.follow();
  }

  /** Is called at each look. */
  plan(): void {
    const {
      walker: { bursts, records },
      state,
    } = this;
    if (bursts < state.due) return;
    const recent = records.map(
      (side) => side.length - 1 - side.findLastIndex((burst) => burst < bursts / 2),
    );
    const most = Math.max(...recent);
    if (!(recent[state.side] > most / 2))
      Object.assign(state, {
        side: most ? recent.indexOf(most) : -1,
        heads: [],
        watched: -(2 ** 31),
      });
    state.due = Math.ceil(1.9 * bursts);
    state.wantsMark = true;
    this.follow();
  }

  /** Is called when the walker has stopped. It leaves the state as it is when it gives a proof. */
  *check(): Work<Proof | undefined> {
    const { walker, state } = this;
    const { side } = state;
    if (side < 0) return undefined;
    for (const head of state.heads) {
      const retreat = this.retreatOf(head);
      const isAhead = depthOf(side, walker.ant) > depthOf(side, head.mark.ants[0]);
      if (retreat < head.floor || !isAhead || !this.resembles(head)) continue;
      const proof = yield* proveSince(head.mark, walker, halfPlane(side, retreat));
      if (proof) return proof;
      head.misses++;
    }
    // A mark that is compared too often is given up, not passed over, so that a period that is found is the shortest.
    state.heads = state.heads.filter(
      (head) =>
        (head.misses - 8) * cellsOf(head) * BURSTS_A_CELL < walker.bursts - head.mark.bursts + 1,
    );
    if (state.wantsMark) yield* this.mark();
    return undefined;
  }

  end(): void {
    Object.assign(this.state, { side: -1, due: Number.MAX_SAFE_INTEGER, heads: [] });
    this.follow();
  }

  private retreatOf({ retreat }: Head): number {
    return Math.min(retreat, leastDepthOf(this.state.side, this.walker.reached));
  }

  private resembles(head: Head): boolean {
    const { walker, state } = this;
    return (
      driftSince(head.mark.ants, walker) !== undefined &&
      resembles(head.mark, walker, halfPlane(state.side, this.retreatOf(head))) !== undefined
    );
  }

  private follow(): void {
    const { walker, state } = this;
    const test = (): boolean => state.wantsMark || state.heads.some((head) => this.resembles(head));
    walker.setStop(state.side < 0 ? undefined : { side: state.side, test });
  }

  private *mark(): Work<void> {
    const { walker, state } = this;
    const [depth, retreat] = [
      depthOf(state.side, walker.ant),
      leastDepthOf(state.side, walker.reached),
    ];
    const floor = depth - Math.max(LEAST_DEPTH, SAFETY * (state.watched - retreat));
    const within = halfPlane(state.side, floor);
    // Chaos goes back over all its ground, and is not worth a copy.
    const isHead =
      floor > (depth + leastDepthOf(state.side, walker.visited)) / 2 &&
      !overlaps(walker.plane.dropped, within);
    const added = isHead
      ? [{ mark: yield* takeMark(walker, within), floor, retreat: depth, misses: 0 }]
      : [];
    for (const head of state.heads) head.retreat = Math.min(head.retreat, retreat);
    state.heads = [...state.heads.filter((head) => head.retreat >= head.floor), ...added];
    const room = MEMORY_SHARE * walker.world.maxMemory * 2 ** 20;
    while (state.heads.reduce((sum, head) => sum + cellsOf(head), 0) > room) state.heads.pop();
    Object.assign(state, { wantsMark: false, watched: depth });
    walker.watch();
  }
}
