/**
 * Shrinks Δx = pile, one equation a cell, to about one equation a column. A cell's equation gives x
 * in the cell below it, with coefficient 1, so only the top cell of each unbroken run stays unknown,
 * and the bottom cell's equation is left over. Nothing is divided: the small matrix presents the
 * same group as Δ, and x is whole everywhere exactly when it is whole in the cells that stay.
 */
import { isLive, neighbor, SINK, type Domain } from '../domain/domain';
import type { Work } from '@gridfall/grid-core/internal';

/** Goes down the rows or along the columns. Either way, it takes one line of cells after another. */
export class Sweep {
  /** How many cells stay unknown, and how many equations are left over. */
  readonly unknowns: number;
  private readonly lines: number;
  private readonly width: number;
  private readonly wraps: boolean;

  constructor(
    readonly domain: Domain,
    private readonly downward: boolean,
  ) {
    const [rows, cols] = domain.shape;
    [this.lines, this.width] = downward ? [rows, cols] : [cols, rows];
    this.wraps = downward ? domain.wrapsRows : domain.wrapsCols;
    this.unknowns = domain.liveCount;
    for (let line = 0; line < this.lines; line++) {
      this.unknowns -= this.cellsOf(line).filter((cell) => this.gives(cell, line) !== SINK).length;
    }
  }

  private cellsOf(line: number): number[] {
    const { domain, downward, width } = this;
    const cells: number[] = [];
    for (let place = 0; place < width; place++) {
      const cell = downward ? line * width + place : place * this.lines + line;
      if (isLive(domain, cell)) cells.push(cell);
    }
    return cells;
  }

  /** The cell whose x this cell's equation gives, or `SINK` if the equation is left over. */
  private gives(cell: number, line: number): number {
    if (line === this.lines - 1 || (this.wraps && line === 0)) return SINK;
    return neighbor(this.domain, cell, this.downward ? 2 : 1);
  }

  /** The rows [M | C] such that M·y + C = 0, where y is the unknown part of x: a column a pile. */
  *reduce(piles: readonly Uint8Array[]): Work<bigint[][]> {
    const { domain, unknowns, lines, wraps } = this;
    const known = new Map<number, bigint[]>();
    const zero = new Array<bigint>(unknowns + piles.length).fill(0n);
    const leftOver: bigint[][] = [];
    let named = 0;

    const termsOf = (cell: number): bigint[] => {
      let terms = known.get(cell);
      if (!terms) known.set(cell, (terms = zero.with(named++, 1n)));
      return terms;
    };
    const settle = (cell: number, line: number): void => {
      const next = this.gives(cell, line);
      const sum = termsOf(cell).map((term) => term << 2n);
      for (let way = 0; way < 4; way++) {
        const other = neighbor(domain, cell, way);
        if (other === SINK || other === next) continue;
        const terms = termsOf(other);
        for (let at = 0; at < sum.length; at++) sum[at] -= terms[at];
      }
      piles.forEach((pile, index) => (sum[unknowns + index] -= BigInt(pile[cell])));
      if (next === SINK) leftOver.push(sum);
      else known.set(next, sum);
    };

    // A first line that wraps has to wait for the last one, and needs itself and the second again.
    for (let turn = 0; turn < lines; turn++) {
      const line = wraps ? (turn + 1) % lines : turn;
      for (const cell of this.cellsOf(line)) {
        settle(cell, line);
        yield;
      }
      if (line > (wraps ? 2 : 0)) for (const cell of this.cellsOf(line - 1)) known.delete(cell);
    }
    return leftOver;
  }
}

/** The sweep that leaves the fewest unknowns. */
export function narrowestSweep(domain: Domain): Sweep {
  const [down, across] = [new Sweep(domain, true), new Sweep(domain, false)];
  return down.unknowns <= across.unknowns ? down : across;
}
