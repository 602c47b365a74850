/** One start, searched for a repeat: what `findHighway`, scans and soups all do. */
import type { Work } from '@gridfall/grid-core/internal';
import { DroppedError } from '../plane/plane';
import { startWalker, type Start } from '../start';
import type { Company } from '../walker/block-walker';
import { dropTrail } from '../walker/drop-trail';
import type { Walker } from '../walker/walker';
import { History } from './history';
import { findOnset, type Onset } from './onset';
import { shorten, type Repeat } from './proof';
import { searchFor, type Search, type SearchState } from './search';

/** How much to find out: the repeat alone, its onset too, or also where that lies. */
export type Detail = 'period' | 'onset' | 'place';

export interface Found extends Repeat, Partial<Onset> {
  readonly kind: 'highway' | 'cycle';
}

export class Hunt {
  private search: Search;

  /** Without `drops`, the whole trail is kept. */
  constructor(
    readonly start: Start,
    public walker: Walker,
    private readonly detail: Detail,
    public history = new History(detail !== 'period'),
    public drops = true,
    state?: SearchState,
  ) {
    this.search = this.openSearch(state);
  }

  static *open(start: Start, detail: Detail, company?: Company): Work<Hunt> {
    return new Hunt(start, yield* startWalker(start, company), detail);
  }

  get state(): SearchState {
    return this.search.state;
  }

  /** Searches up to burst `end`. The walker then stands where the search ended. */
  *run(end: number): Work<Found | undefined> {
    try {
      const proof = yield* this.search.walkTo(end, Infinity);
      if (!proof) return undefined;
      const { start, walker, history, detail } = this;
      // What a look proved may be several periods of a highway. A cycle is found at its first return.
      const repeat = yield* shorten(walker, proof.repeat);
      const onset =
        detail !== 'period' &&
        (yield* findOnset(start, walker, { ...proof, repeat }, history, detail === 'place'));
      return { kind: repeat.drift.some(Boolean) ? 'highway' : 'cycle', ...repeat, ...onset };
    } catch (error) {
      if (!(error instanceof DroppedError)) throw error;
    }
    // The ant came back to a trail that was dropped.
    const fresh = yield* startWalker(this.start);
    this.release();
    Object.assign(this, {
      walker: fresh,
      history: new History(this.detail !== 'period'),
      drops: false,
    });
    this.search = this.openSearch();
    return yield* this.run(end);
  }

  release(): void {
    this.history.release();
    this.walker.release();
  }

  private openSearch(state?: SearchState): Search {
    if (this.drops) dropTrail(this.walker);
    return searchFor(this.walker, { isReported: true, history: this.history, state });
  }
}
