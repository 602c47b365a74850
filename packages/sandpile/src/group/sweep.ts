/**
 * Shrinks xΔ = pile, one equation a vertex, to far fewer: on a grid, about one a column. The equations
 * are taken in order. Each gives x for one new vertex that has coefficient 1 in it, and its other new
 * vertices stay unknown; one with nothing to give is left over. Nothing is divided: the small matrix
 * presents the same group as Δ, and x is whole everywhere exactly when it is whole in the unknowns.
 */
import type { Work } from '@gridfall/grid-core/internal';
import { breadthFirst, type Graph } from '../graph/graph';

const NONE = -1;

export class Sweep {
  /** How many vertices stay unknown, and how many equations are left over. */
  readonly unknowns: number = 0;
  /** For each turn, the vertex whose x its equation gives. */
  private readonly gives: Int32Array;
  /** For each vertex, the last turn whose equation holds it. */
  private readonly lastTurns: Int32Array;

  /** `incoming` lists the arcs that come to each vertex. */
  constructor(
    readonly incoming: Graph,
    private readonly order: readonly number[],
  ) {
    const ranks = new Int32Array(incoming.count);
    order.forEach((vertex, turn) => (ranks[vertex] = turn));
    this.gives = new Int32Array(incoming.count).fill(NONE);
    this.lastTurns = new Int32Array(incoming.count).fill(NONE);
    for (const [turn, vertex] of order.entries()) {
      let given = NONE;
      for (const [other, coefficient] of this.equationOf(vertex)) {
        const isNew = this.lastTurns[other] === NONE;
        this.lastTurns[other] = turn;
        if (isNew) this.unknowns++;
        if (isNew && Math.abs(coefficient) === 1 && (given === NONE || ranks[other] > ranks[given]))
          given = other;
      }
      this.gives[turn] = given;
      if (given !== NONE) this.unknowns--;
    }
  }

  /** The rows [M | C] such that M·y + C = 0, where y is the unknown part of x: a column a pile. */
  *reduce(piles: readonly ArrayLike<number | bigint>[]): Work<bigint[][]> {
    const { unknowns } = this;
    const known = new Map<number, bigint[]>();
    const zero = new Array<bigint>(unknowns + piles.length).fill(0n);
    const leftOver: bigint[][] = [];
    let named = 0;
    for (const [turn, vertex] of this.order.entries()) {
      const sum = zero.slice();
      piles.forEach((pile, index) => (sum[unknowns + index] = -BigInt(pile[vertex])));
      let sign = 0;
      for (const [other, coefficient] of this.equationOf(vertex)) {
        if (other === this.gives[turn]) {
          sign = coefficient;
          continue;
        }
        const [terms, factor] = [known.get(other) ?? zero.with(named++, 1n), BigInt(coefficient)];
        if (coefficient === -1) for (let at = 0; at < sum.length; at++) sum[at] -= terms[at];
        else for (let at = 0; at < sum.length; at++) sum[at] += factor * terms[at];
        if (this.lastTurns[other] === turn) known.delete(other);
        else known.set(other, terms);
      }
      if (sign === 0) leftOver.push(sum);
      else known.set(this.gives[turn], sign < 0 ? sum : sum.map((term) => -term));
      yield;
    }
    return leftOver;
  }

  private *equationOf(vertex: number): Generator<[vertex: number, coefficient: number]> {
    const { losses, starts, targets, weights } = this.incoming;
    yield [vertex, losses[vertex]];
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++)
      yield [targets[arc], -weights[arc]];
  }
}

/** For a box of these sides: its cells plane by plane, along each axis in turn. */
export function ordersOfBox(sides: readonly number[]): number[][] {
  const cells = Array.from({ length: sides[0] * sides[1] * sides[2] }, (_, cell) => cell);
  const planes = [
    (cell: number) => Math.floor(cell / sides[2]) % sides[1],
    (cell: number) => cell % sides[2],
  ];
  return [cells, ...planes.map((planeOf) => cells.toSorted((a, b) => planeOf(a) - planeOf(b)))];
}

/** The vertices as they were given, and as a wave that starts from a far one. */
export function ordersOfGraph(graph: Graph): number[][] {
  const given = Array.from({ length: graph.count }, (_, vertex) => vertex);
  const waveFrom = (firsts: number[]): number[] => {
    const seen = new Uint8Array(graph.count);
    return firsts.flatMap((first) => breadthFirst(graph, [first], seen));
  };
  return [given, waveFrom(waveFrom(given).reverse())];
}
