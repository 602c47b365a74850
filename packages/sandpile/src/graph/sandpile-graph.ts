import {
  batchJob,
  Random,
  runJob,
  type Batch,
  type Cells,
  type Job,
  type Stepper,
} from '@gridfall/grid-core';
import type { Note } from '@gridfall/grid-core/formats';
import { argument, asJob, option, quote, throttled } from '@gridfall/grid-core/internal';
import type { SignedOption } from '../domain/options';
import { groupOf, type GroupRecord } from '../group/group';
import { sweepWithinLimits } from '../group/limits';
import { refuseUnlessRecurrent, type CheckRecord } from '../group/recurrence';
import { pileOrder } from '../group/structure';
import type { SolveOptions } from '../solver/solve';
import { addCells, scaleCells, total } from '../stabilize/cells';
import type { VerifyRecord } from '../verify/check-claim';
import {
  graphBatch,
  type GraphAvalanche,
  type GraphAvalanchesOptions,
  type GraphAvalanchesRecord,
} from './avalanches';
import { faultOfClaim, fire, firstUnburnt, toBigints } from './burning';
import {
  openGraph,
  openGraphPile,
  toGraphPile,
  type GraphOptions,
  type GraphPile,
  type GraphPileInput,
  type NamedGraph,
} from './named-graph';
import { randomClass } from './random';
import type { GraphInput } from './read-edges';
import { settleGraph } from './topple';

export interface GraphRecord {
  readonly pile: GraphPile;
  /** How often each vertex toppled. */
  readonly odometer: GraphPile;
  readonly topplings: bigint;
  /** Grains that reached a sink, or started on one. */
  readonly lost: bigint;
}

export interface GraphState extends GraphRecord {
  /** 0 for the start. */
  readonly step: number;
}

const OPENED = Symbol('opened');

function isSigned(options: SignedOption = {}, ...others: string[]): boolean | undefined {
  return argument('options', options)
    .only(['signed', ...others])
    .get('signed')
    .flag();
}

/**
 * Sandpiles on a weighted graph, directed or not. A vertex topples when it holds as many grains as its
 * edges weigh, and sends that weight along each. Most methods have a `…Job` form that can be dropped.
 *
 * @throws `syntax` with the line and column; `bad-option` for an unknown sink, or a vertex with no way to one.
 * @example
 * const graph = new SandpileGraph([[0, 1], [1, 2], [2, 0]], { sink: 0 });
 * graph.stabilize({ 1: 5 }).pile; // Map { '1' => 1, '2' => 1 }
 */
export class SandpileGraph {
  readonly #named: NamedGraph;

  constructor(input: GraphInput, options: GraphOptions) {
    const opened = (Object(input) as { [OPENED]?: NamedGraph })[OPENED];
    this.#named = opened ?? runJob(openGraph(input, options));
  }

  /** The constructor as a job, for a large graph. */
  static *openJob(input: GraphInput, options: GraphOptions): Job<SandpileGraph> {
    return new SandpileGraph(
      { [OPENED]: yield* asJob(openGraph(input, options)) } as GraphInput,
      options,
    );
  }

  /** The names of all but the sinks, in the order in which the input first had them. */
  get vertices(): readonly string[] {
    return this.#named.names;
  }

  /** What was skipped in a file's text. */
  get notes(): readonly Note[] {
    return this.#named.notes;
  }

  /** A pile in any form, checked, with every vertex listed. `field` picks one of an object that `--json` printed. */
  read(
    pile: GraphPileInput,
    options: SignedOption & { readonly field?: 'pile' | 'odometer' } = {},
  ): GraphPile {
    return runJob(this.readJob(pile, options));
  }

  *readJob(
    pile: GraphPileInput,
    options: Parameters<SandpileGraph['read']>[1] = {},
  ): Job<GraphPile> {
    const signed = isSigned(options, 'field');
    const field = option(options, 'field').or('pile').choice(['pile', 'odometer']);
    return toGraphPile(this.#named, yield* this.#cells(pile, signed, field));
  }

  /** Topples until no vertex can. */
  stabilize(pile: GraphPileInput, options?: SignedOption): GraphRecord {
    return runJob(this.stabilizeJob(pile, options));
  }

  *stabilizeJob(pile: GraphPileInput, options?: SignedOption): Job<GraphRecord> {
    const { cells, sunk } = yield* asJob(
      openGraphPile(this.#named, pile, { signed: isSigned(options) }),
    );
    const { heights, odometer } = yield* asJob(
      settleGraph(cells, this.#named.graph, { withOdometer: true }),
    );
    return this.#record(heights, odometer, sunk + runJob(total(cells)));
  }

  /** The start, then the pile after each step in which every unstable vertex topples once. */
  *steps(
    pile: GraphPileInput,
    options: SignedOption & { readonly maxSteps?: number } = {},
  ): Stepper<GraphState> {
    const { graph } = this.#named;
    const { cells, sunk } = runJob(
      openGraphPile(this.#named, pile, { signed: isSigned(options, 'maxSteps') }),
    );
    const maxSteps = option(options, 'maxSteps').or(Number.MAX_SAFE_INTEGER).whole(0);
    const [heights, odometer, grains] = [
      toBigints(cells),
      new Float64Array(graph.count),
      sunk + runJob(total(cells)),
    ];
    for (let step = 0; step <= maxSteps; step++) {
      yield { step, ...this.#record(heights, odometer, grains) };
      const unstable = [...heights.keys()].filter(
        (vertex) => heights[vertex] >= graph.thresholds[vertex],
      );
      if (unstable.length === 0) return;
      for (const vertex of unstable) {
        fire(graph, heights, vertex, 1n);
        odometer[vertex]++;
      }
    }
  }

  /** Whether `result` and `odometer` are exactly what stabilizing `start` gives, and if not, why. */
  verify(
    start: GraphPileInput,
    result: GraphPileInput,
    odometer: GraphPileInput,
    options?: SignedOption,
  ): VerifyRecord {
    return runJob(this.verifyJob(start, result, odometer, options));
  }

  *verifyJob(
    start: GraphPileInput,
    result: GraphPileInput,
    odometer: GraphPileInput,
    options?: SignedOption,
  ): Job<VerifyRecord> {
    const signed = isSigned(options);
    const claim = [
      yield* this.#cells(start, signed),
      yield* this.#cells(result, signed),
      yield* this.#cells(odometer, false, 'odometer'),
    ] as const;
    const fault = yield* asJob(faultOfClaim(this.#named.graph, ...claim));
    return fault
      ? { valid: false, reason: `Vertex ${quote(this.vertices[fault[0]])} ${fault[1]}.` }
      : { valid: true };
  }

  /** Whether a pile is stable, and whether it is recurrent. */
  check(pile: GraphPileInput): CheckRecord {
    return runJob(this.checkJob(pile));
  }

  *checkJob(pile: GraphPileInput): Job<CheckRecord> {
    const [{ graph }, cells] = [this.#named, yield* this.#cells(pile)];
    const stable = graph.thresholds.every((threshold, vertex) => cells[vertex] < threshold);
    return { stable, recurrent: stable && (yield* asJob(firstUnburnt(graph, cells))) < 0 };
  }

  /** The recurrent pile that changes no recurrent pile it is added to. */
  identity(): GraphPile {
    return runJob(this.identityJob());
  }

  *identityJob(): Job<GraphPile> {
    return yield* this.recurrentJob({});
  }

  /** Adds two piles, and stabilizes. */
  add(first: GraphPileInput, second: GraphPileInput): GraphPile {
    return runJob(this.addJob(first, second));
  }

  *addJob(first: GraphPileInput, second: GraphPileInput): Job<GraphPile> {
    const sum = addCells(yield* this.#cells(first), yield* this.#cells(second));
    return yield* this.#settle(yield* asJob(sum), 'stable');
  }

  /** The recurrent pile that makes the identity when added to this recurrent one. */
  inverse(pile: GraphPileInput): GraphPile {
    return runJob(this.inverseJob(pile));
  }

  *inverseJob(pile: GraphPileInput): Job<GraphPile> {
    const read = this.read(pile);
    refuseUnlessRecurrent(yield* this.checkJob(read), 'inverse');
    return yield* this.timesJob(-1, read);
  }

  /** As the function `times` does on a grid. */
  times(count: number | bigint, pile: GraphPileInput): GraphPile {
    return runJob(this.timesJob(count, pile));
  }

  *timesJob(count: number | bigint, pile: GraphPileInput): Job<GraphPile> {
    const [factor, cells] = [argument('count', count).integer(), yield* this.#cells(pile, true)];
    const isSum = factor > 0n && !cells.some((cell) => cell < 0);
    return yield* this.#settle(
      yield* asJob(scaleCells(cells, factor)),
      isSum ? 'stable' : 'recurrent',
    );
  }

  /** The one recurrent pile that is equivalent to this one, which may be negative. */
  recurrent(pile: GraphPileInput): GraphPile {
    return runJob(this.recurrentJob(pile));
  }

  *recurrentJob(pile: GraphPileInput): Job<GraphPile> {
    return yield* this.#settle(yield* this.#cells(pile, true), 'recurrent');
  }

  /** The one superstable pile that is equivalent to this one, which may be negative. */
  superstable(pile: GraphPileInput): GraphPile {
    return runJob(this.superstableJob(pile));
  }

  *superstableJob(pile: GraphPileInput): Job<GraphPile> {
    const { graph } = this.#named;
    const lackOf = (cells: Cells): Cells =>
      runJob(addCells(graph.thresholds, runJob(scaleCells(cells, -1n, -1))));
    const { heights } = yield* asJob(
      settleGraph(lackOf(yield* this.#cells(pile, true)), graph, { target: 'recurrent' }),
    );
    return toGraphPile(this.#named, lackOf(heights));
  }

  /** A uniformly random recurrent pile. The seed is 0 unless given. */
  randomRecurrent(options: { readonly seed?: number } = {}): GraphPile {
    return runJob(this.randomRecurrentJob(options));
  }

  *randomRecurrentJob(options: { readonly seed?: number } = {}): Job<GraphPile> {
    const seed = argument('options', options).only(['seed']).get('seed').or(0).whole(0);
    return yield* this.#settle(randomClass(this.#named.graph, new Random(seed)), 'recurrent');
  }

  /** The fewest copies of a recurrent pile that add up to the identity. */
  order(pile: GraphPileInput): bigint {
    return runJob(this.orderJob(pile));
  }

  *orderJob(pile: GraphPileInput): Job<bigint> {
    const read = this.read(pile);
    refuseUnlessRecurrent(yield* this.checkJob(read), 'order');
    const sweep = yield* asJob(sweepWithinLimits(this.#named.graph));
    return yield* asJob(throttled(pileOrder(sweep, yield* this.#cells(read))));
  }

  /** The order and structure of the sandpile group. */
  group(): GroupRecord {
    return runJob(this.groupJob());
  }

  *groupJob(): Job<GroupRecord> {
    return yield* asJob(groupOf(yield* asJob(sweepWithinLimits(this.#named.graph))));
  }

  /** Drops grains on stationary piles, and measures the avalanches. */
  avalanches(options: GraphAvalanchesOptions): GraphAvalanchesRecord {
    return runJob(batchJob(this.avalanchesBatch(options)));
  }

  avalanchesBatch(options: GraphAvalanchesOptions): Batch<GraphAvalanchesRecord, GraphAvalanche> {
    return graphBatch(this.#named.graph, this.vertices, options);
  }

  *#cells(pile: GraphPileInput, signed?: boolean, field?: string): Job<Cells> {
    return (yield* asJob(openGraphPile(this.#named, pile, { signed, field }))).cells;
  }

  *#settle(cells: Cells, target: SolveOptions['target']): Job<GraphPile> {
    return toGraphPile(
      this.#named,
      (yield* asJob(settleGraph(cells, this.#named.graph, { target }))).heights,
    );
  }

  #record(heights: Cells, odometer: Cells, grains: bigint): GraphRecord {
    return {
      pile: toGraphPile(this.#named, heights),
      odometer: toGraphPile(this.#named, odometer),
      topplings: runJob(total(odometer)),
      lost: grains - runJob(total(heights)),
    };
  }
}
