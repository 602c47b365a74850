/** Walks on until a repeat is proved. Between two slices, its state and its walker can be saved. */
import type { Work } from '@gridfall/grid-core/internal';
import { isOutOfMemory } from '../plane/plane';
import { isReversible } from '../rule/rule';
import { KEPT_RECORDS, sliceOf, type Walker } from '../walker/walker';
import { HeadSearch, type HeadState } from './head-search';
import type { History } from './history';
import { isGrowing, lookForCycle, lookForHighway } from './look';
import { proveSince, resembles, takeMark, type Mark } from './mark';
import { LONGEST_LAP, type Proof } from './proof';

export interface SearchState {
  nextLook: number;
  nextCycleLook: number;
  head?: HeadState;
  mark?: Mark;
  /** A proof from the head, which waits for a look to make the same. */
  held?: Proof;
}

export interface SearchOptions {
  /** Whether the burst of the proof is reported. Scans of release 1.0 have it, so it is the burst of a look wherever a look can do. */
  readonly isReported?: boolean;
  readonly history?: History;
  readonly state?: SearchState;
}

export abstract class Search {
  readonly state: SearchState;

  constructor(
    protected readonly walker: Walker,
    protected readonly options: SearchOptions,
  ) {
    this.state = options.state ?? { nextLook: 256, nextCycleLook: 0 };
  }

  /** Stops at burst `end`, at the walk's end, or at a repeat. A lap is only tried if a jump to `goal` would repay it. */
  abstract walkTo(end: number, goal: number): Work<Proof | undefined>;

  protected abstract check(): Work<Proof | undefined>;

  /** Walks to a burst, unless `check` gives a proof at one of the walker's stops. */
  protected *walkOn(end: number): Work<Proof | undefined> {
    const { walker } = this;
    for (;;) {
      const proof = walker.isStopped ? yield* this.check() : undefined;
      if (proof || walker.bursts >= end || walker.end) return proof;
      walker.walk(sliceOf(walker, end));
      this.options.history?.sample(walker);
      yield;
    }
  }
}

/** One ant on the plane. It looks for a repeat each time that the walk has grown by a quarter. */
class PlaneSearch extends Search {
  private readonly head: HeadSearch;
  /** The plane's bytes at the last look. */
  private looked = 0;

  constructor(walker: Walker, options: SearchOptions) {
    super(walker, options);
    this.head = new HeadSearch(walker, this.state.head);
    this.state.head = this.head.state;
  }

  *walkTo(end: number, goal: number): Work<Proof | undefined> {
    const { walker, state } = this;
    try {
      do {
        const proof = yield* this.walkToLook(Math.min(end, state.nextLook));
        if (proof || walker.end || walker.bursts === goal) return proof;
        const found = yield* this.look(goal, walker.bursts === end);
        if (found) return found;
        if (state.held && (walker.bursts === end || this.hasOutgrown)) return state.held;
        if (walker.bursts < state.nextLook) continue;
        yield* this.options.history?.keep(walker) ?? [];
        state.nextLook = Math.ceil(walker.bursts * 1.25);
        this.head.plan();
      } while (walker.bursts < end);
    } catch (error) {
      // A highway can fill the memory between two looks.
      const proof = isOutOfMemory(error) && (state.held ?? (yield* this.look(Infinity, true)));
      if (proof) return proof;
      throw error;
    }
    return undefined;
  }

  protected *check(): Work<Proof | undefined> {
    const proof = yield* this.head.check();
    if (!proof || !this.options.isReported) return proof;
    const { period, drift } = proof.repeat;
    if (period > LONGEST_LAP || Math.min(...drift.filter(Boolean).map(Math.abs)) > KEPT_RECORDS)
      return proof;
    this.state.held = proof;
    this.head.end();
    return undefined;
  }

  /** Whether the plane would be past its cap with all that it has dropped. */
  private get hasOutgrown(): boolean {
    const { tiles, droppedTiles, shape, maxMemory } = this.walker.plane;
    return (tiles.size + droppedTiles) * shape.bytes > maxMemory * 2 ** 20;
  }

  /** A jump needs room for part of a lap, so a plane that grows fast near its cap is looked at early. */
  private *walkToLook(end: number): Work<Proof | undefined> {
    const { walker, options } = this;
    if (options.isReported) return yield* this.walkOn(end);
    const cap = walker.plane.maxMemory * 2 ** 20;
    do {
      const proof = yield* this.walkOn(
        walker.bursts + sliceOf(walker, Math.max(end, walker.bursts)),
      );
      if (proof) return proof;
    } while (
      walker.bursts < end &&
      !walker.end &&
      walker.plane.bytes < Math.max(cap / 2, this.looked + cap / 8)
    );
    return undefined;
  }

  private *look(goal: number, isLast: boolean): Work<Proof | undefined> {
    const { walker, state } = this;
    const longest = Math.min((goal - walker.bursts) / 16, LONGEST_LAP);
    this.looked = walker.plane.bytes;
    let repeat = yield* lookForHighway(walker, longest);
    if (!repeat && !isGrowing(walker, isLast) && (isLast || walker.bursts >= state.nextCycleLook)) {
      repeat = yield* lookForCycle(walker, longest, isLast);
      if (!repeat && !isLast) state.nextCycleLook = 2 * walker.bursts;
    }
    return repeat && { repeat, since: walker.bursts };
  }
}

/** A board, or several ants. Brent's search: the walk is held against a mark, which is renewed each time that it has doubled. */
class CycleSearch extends Search {
  constructor(walker: Walker, options: SearchOptions) {
    super(walker, options);
    this.follow();
  }

  *walkTo(end: number): Work<Proof | undefined> {
    const { walker, state } = this;
    for (;;) {
      const proof = yield* this.walkOn(state.mark ? Math.min(end, state.nextLook) : 0);
      if (proof || walker.end || walker.bursts >= end) return proof;
      state.mark = yield* takeMark(walker, walker.bounds);
      const holdsStart = isReversible(walker.rule) && !walker.world.vanishes;
      state.nextLook = holdsStart ? Number.MAX_SAFE_INTEGER : 2 * walker.bursts + 256;
      this.follow();
    }
  }

  protected *check(): Work<Proof | undefined> {
    const {
      walker,
      state: { mark },
    } = this;
    return mark && (yield* proveSince(mark, walker, walker.bounds));
  }

  private follow(): void {
    const {
      walker,
      state: { mark },
    } = this;
    if (mark)
      walker.setStop({
        at: mark.ants.find(({ end }) => !end),
        test: () => resembles(mark, walker) !== undefined,
      });
  }
}

export function searchFor(walker: Walker, options: SearchOptions = {}): Search {
  return walker.isAlone ? new PlaneSearch(walker, options) : new CycleSearch(walker, options);
}
