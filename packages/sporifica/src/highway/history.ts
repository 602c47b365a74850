/** What a search keeps of its walk, so that the onset needs only a short replay. Nothing here can change an answer. */
import type { Work } from '@gridfall/grid-core/internal';
import type { Walker } from '../walker/walker';

export type Sample = readonly [bursts: number, row: number, col: number, infections: number];

const MOST_SAMPLES = 4096;
/** Copies are of the last few looks, and only of a plane that is quick to copy and small. */
const [COPIES, BURSTS_A_BYTE, LEAST_BURSTS, MEMORY_SHARE] = [3, 8, 2 ** 18, 1 / 4];

export class History {
  private readonly copies: Walker[] = [];

  constructor(
    private readonly keepsCopies: boolean,
    public samples: Sample[] = [],
  ) {}

  sample({ bursts, ants: [{ row, col }], infections }: Walker): void {
    if (bursts <= (this.samples.at(-1)?.[0] ?? 0) * (1 + 8 / MOST_SAMPLES)) return;
    if (this.samples.push([bursts, row, col, infections]) > MOST_SAMPLES)
      this.samples = this.samples.filter((_, at) => at % 2 || at > MOST_SAMPLES / 2);
  }

  *keep(walker: Walker): Work<void> {
    const { bursts, plane } = walker;
    if (
      !this.keepsCopies ||
      bursts < LEAST_BURSTS ||
      plane.dropped ||
      plane.bytes > Math.min(bursts / BURSTS_A_BYTE, MEMORY_SHARE * plane.maxMemory * 2 ** 20)
    )
      return;
    if (this.copies.length === COPIES) this.copies.shift()?.release();
    this.copies.push(yield* walker.fork());
  }

  /** Hands over the last copy that is not after a burst, and lets the others go. */
  takeCopy(burst: number): Walker | undefined {
    const at = this.copies.findLastIndex(({ bursts }) => bursts <= burst);
    const copy = at < 0 ? undefined : this.copies.splice(at, 1)[0];
    this.release();
    return copy;
  }

  release(): void {
    for (const copy of this.copies.splice(0)) copy.release();
  }
}
