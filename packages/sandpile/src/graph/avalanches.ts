/** Avalanches on a graph. Each block starts from a uniformly random recurrent pile. */
import { addToTally, runJob, type Batch, type Cells } from '@gridfall/grid-core';
import { argument, csvField, inSlices, type Work } from '@gridfall/grid-core/internal';
import { makeBatch, type BlockOptions, type Statistics } from '../avalanches/batch';
import type { Outcome, Rainfall } from '../avalanches/block';
import type { DrivenPile } from '../avalanches/driven-pile';
import { SINK } from '../domain/domain';
import { leakOf, makeGraph, type Arcs, type Graph } from './graph';
import { randomClass } from './random';
import { settleGraph } from './topple';
import { nameOf } from './literals';

export interface GraphAvalanchesOptions extends BlockOptions {
  /** 0 unless given. */
  readonly seed?: number;
  /** The vertex that takes every grain. Left out, each grain falls on a random one. */
  readonly at?: string | number;
}

export interface GraphAvalanche extends Outcome {
  readonly vertex: string;
}

export interface GraphAvalanchesRecord extends Statistics {
  /** How many there are, without the sinks. */
  readonly vertices: number;
  readonly model: 'btw';
  readonly seed: number;
  readonly at?: string;
  /** The mean grains on a vertex. */
  readonly meanHeight: number;
}

/** Arcs between pauses. */
const BUDGET = 2 ** 18;

class GraphPile implements DrivenPile {
  /** The grains on each vertex, less its threshold. */
  private readonly excess: Float64Array;
  private readonly lastDrop: Float64Array;
  private readonly lists: Int32Array[];
  private drops = 0;
  private area = 0;
  private work = 0;

  constructor(
    private readonly graph: Graph,
    heights: Cells,
  ) {
    this.excess = graph.thresholds.map((threshold, vertex) => Number(heights[vertex]) - threshold);
    this.lastDrop = new Float64Array(graph.count);
    this.lists = [new Int32Array(graph.count), new Int32Array(graph.count)];
  }

  *rain(cells: Int32Array, outcomes: Float64Array): Work<void> {
    const { lists } = this;
    for (const [drop, cell] of cells.entries()) {
      let [size, duration] = [0, 0];
      this.drops++;
      this.area = 0;
      lists[0][0] = cell;
      for (let count = Number(++this.excess[cell] >= 0); count > 0; duration++) {
        size += count;
        count = this.step(lists[duration & 1], count, lists[1 - (duration & 1)]);
        if (this.work < BUDGET) continue;
        this.work = 0;
        yield;
      }
      outcomes.set([size, this.area, duration], 3 * drop);
    }
  }

  heightAt(cell: number): number {
    return this.excess[cell] + this.graph.thresholds[cell];
  }

  release(): void {
    // Nothing is borrowed.
  }

  /** Topples each listed vertex once, lists those that are then unstable, and gives their number. */
  private step(unstable: Int32Array, count: number, next: Int32Array): number {
    const {
      excess,
      lastDrop,
      graph: { losses, starts, targets, weights },
    } = this;
    let queued = 0;
    for (let at = 0; at < count; at++) {
      const vertex = unstable[at];
      if ((excess[vertex] -= losses[vertex]) >= 0) next[queued++] = vertex;
      if (lastDrop[vertex] !== this.drops) this.area++;
      lastDrop[vertex] = this.drops;
      this.work += 4 + starts[vertex + 1] - starts[vertex];
    }
    for (let at = 0; at < count; at++) {
      for (let arc = starts[unstable[at]]; arc < starts[unstable[at] + 1]; arc++) {
        const after = (excess[targets[arc]] += weights[arc]);
        if (after >= 0 && after < weights[arc]) next[queued++] = targets[arc];
      }
    }
    return queued;
  }
}

/** What checkpoints and shards store of a graph. */
interface StoredGraph extends Arcs {
  readonly names: readonly string[];
}

function store(graph: Graph, names: readonly string[]): StoredGraph {
  const [sources, targets, weights]: number[][] = [[], [], []];
  const add = (source: number, target: number, weight: number): unknown =>
    weight && sources.push(source) && targets.push(target) && weights.push(weight);
  for (let vertex = 0; vertex < graph.count; vertex++) {
    add(vertex, SINK, leakOf(graph, vertex));
    add(vertex, vertex, graph.thresholds[vertex] - graph.losses[vertex]);
    for (let arc = graph.starts[vertex]; arc < graph.starts[vertex + 1]; arc++)
      add(vertex, graph.targets[arc], graph.weights[arc]);
  }
  return { names, sources, targets, weights };
}

export function graphBatch(
  graph: Graph,
  names: readonly string[],
  options: GraphAvalanchesOptions,
): Batch<GraphAvalanchesRecord, GraphAvalanche> {
  const fields = argument('options', options).only(['drops', 'block', 'seed', 'at']);
  const seed = fields.get('seed').or(0).whole(0);
  const at = options.at === undefined ? undefined : nameOf(fields.get('at'));
  const target = at === undefined ? undefined : names.indexOf(at);
  if (target === -1) fields.get('at').expected('a vertex of the graph that is no sink');
  if (graph.count === 0)
    argument('graph', graph).fail('It has only sinks. Give it another vertex.');
  const rainfall: Rainfall<GraphAvalanche> = {
    seed,
    target,
    liveCount: graph.count,
    *stationary(random) {
      return new GraphPile(
        graph,
        (yield* settleGraph(randomClass(graph, random), graph, { target: 'recurrent' })).heights,
      );
    },
    *takeCensus(pile, census) {
      let grains = 0;
      yield* inSlices(graph.count, (vertex, end) => {
        for (; vertex < end; vertex++) grains += pile.heightAt(vertex);
      });
      addToTally(census, 'grains', grains);
      addToTally(census, 'vertices', graph.count);
    },
    rowOf: (cell, outcome) => ({ ...outcome, vertex: names[cell] }),
  };
  return makeBatch(rainfall, options, {
    jobOf: (drops, block) => ({ graph: store(graph, names), drops, block, seed, at }),
    csv: {
      header: 'drop,vertex,size,area,duration',
      line: ({ drop, vertex, size, area, duration }) =>
        `${drop},${csvField(vertex)},${size},${area},${duration}`,
    },
    summarize: ({ size, area, duration, ...counts }, sumOf) => ({
      vertices: graph.count,
      model: 'btw',
      seed,
      ...(at !== undefined && { at }),
      ...counts,
      meanHeight: sumOf('grains') / sumOf('vertices'),
      size,
      area,
      duration,
    }),
  });
}

export function openGraphBatch(job: object): Batch<GraphAvalanchesRecord, GraphAvalanche> {
  const { graph, ...options } = job as GraphAvalanchesOptions & { graph: StoredGraph };
  return graphBatch(runJob(makeGraph(graph.names.length, graph)), graph.names, options);
}
