/** Edges, from a caller's values or from the files of networkx and SageMath. */
import type { Note } from '@gridfall/grid-core/formats';
import {
  argument,
  isRecord,
  placeAt,
  quote,
  type Field,
  type Work,
} from '@gridfall/grid-core/internal';
import { nameOf, Scanner, spellName } from './literals';

/** A vertex's name. A number counts as its digits, and an array as Python's tuple. */
export type Vertex = string | number | readonly (string | number)[];

/** The text of a graph's file, a list of edges, or a dictionary from each vertex to its targets and their weights. */
export type GraphInput =
  | string
  | Iterable<readonly [from: Vertex, to: Vertex, weight?: number]>
  | Readonly<Record<string, Readonly<Record<string, number>>>>;

export const MAX_WEIGHT = 1e9;
const MAX_VERTICES = 2 ** 23;
const MAX_EDGES = 2 ** 25;
const EDGES_A_SLICE = 2 ** 14;
const REMEDY = 'Write a line "FROM TO [WEIGHT]" for each edge, as networkx.write_edgelist does.';

const OTHER_FORMS: readonly (readonly [RegExp, string])[] = [
  [/^\s*</, 'GraphML or other XML'],
  [/^\s*(?:Creator.*\s*)?graph\s*\[/, 'GML'],
  [/^\s*(?:strict\s+)?(?:di)?graph\b[^\r\n]*\{\s*$/m, 'DOT'],
  [/^\s*\*(?:vertices|network)/i, 'Pajek'],
  [/^\s*%%MatrixMarket/, 'Matrix Market'],
  [/^\s*\{[^[]*"(?:nodes|links)"\s*:\s*\[/, 'node-link JSON'],
];

export class EdgeList {
  /** Each vertex's number, in the order in which they were first named. */
  readonly numbers = new Map<string, number>();
  readonly sources: number[] = [];
  readonly targets: number[] = [];
  readonly weights: number[] = [];
  readonly notes: Note[] = [];
  /** A dictionary lists each way by itself. */
  listsArcs = false;

  numberOf(name: string): number {
    let number = this.numbers.get(name);
    if (number !== undefined) return number;
    this.numbers.set(name, (number = this.numbers.size));
    if (number >= MAX_VERTICES) argument('vertices', number + 1).within(MAX_VERTICES);
    return number;
  }

  /** Says whether it is time for a pause. */
  add(from: string, to: string, weight: number): boolean {
    this.sources.push(this.numberOf(from));
    this.targets.push(this.numberOf(to));
    if (this.weights.push(weight) > MAX_EDGES) argument('edges', MAX_EDGES + 1).within(MAX_EDGES);
    return this.weights.length % EDGES_A_SLICE === 0;
  }
}

function checkWeight(scanner: Scanner, word: string | undefined): number {
  const weight = scanner.integer(word, "an edge's weight");
  if (weight >= 0 && weight <= MAX_WEIGHT) return Number(weight);
  scanner.fail(
    `A weight is from 0 to ${MAX_WEIGHT}, and this is ${weight}.`,
    weight < 0 ? 'bad-cell' : 'limit',
  );
}

/** After the brace of networkx's attributes. A multigraph has such a dictionary for each of its keys. */
function readAttributes(scanner: Scanner, isOuter = true): number {
  let [weight, parallel] = [1, 0];
  for (const key of scanner.keys()) {
    if (key === 'weight') weight = checkWeight(scanner, scanner.word());
    else if (isOuter && /^\d+$/.test(key) && scanner.accept('{'))
      parallel += readAttributes(scanner, false);
    else scanner.skipValue();
  }
  return parallel || weight;
}

function* readDictionary(scanner: Scanner, edges: EdgeList): Work<void> {
  edges.listsArcs = true;
  const listed = new Set<string>();
  for (const from of scanner.keys()) {
    if (listed.size === listed.add(from).size)
      scanner.fail(`${quote(from)} is given twice. Keep one.`);
    edges.numberOf(from);
    if (scanner.accept('[')) {
      for (const items = scanner.items(']'); !items.next().done;)
        if (edges.add(from, scanner.word() ?? scanner.expected('a name'), 1)) yield;
      continue;
    }
    if (!scanner.accept('{')) scanner.expected(`the targets of ${quote(from)}, such as {1: 2}`);
    for (const to of scanner.keys()) {
      if (
        edges.add(
          from,
          to,
          scanner.accept('{') ? readAttributes(scanner) : checkWeight(scanner, scanner.word()),
        )
      )
        yield;
    }
  }
  scanner.expectEnd();
}

function* readLines(scanner: Scanner, edges: EdgeList): Work<void> {
  if (scanner.take(/["']?(?:source|from|src)\W+(?:target|to|dst)\b.*/iy)) {
    edges.notes.push({
      line: placeAt(scanner.text, scanner.start).line,
      message: 'Skipped the header.',
    });
  }
  while (scanner.nextLine()) {
    const [from, to] = [scanner.word('line'), scanner.word('line')];
    if (from === undefined || to === undefined) scanner.fail(`This line names no edge. ${REMEDY}`);
    const weight = scanner.isAtLineEnd()
      ? 1
      : scanner.accept('{')
        ? readAttributes(scanner)
        : checkWeight(scanner, scanner.word('line'));
    if (!scanner.isAtLineEnd()) scanner.fail(`This line has more than three fields. ${REMEDY}`);
    if (edges.add(from, to, weight)) yield;
  }
}

function* readText(text: string, edges: EdgeList): Work<void> {
  const scanner = new Scanner(text);
  const start = text.slice(0, 500);
  const other = OTHER_FORMS.find(([pattern]) => pattern.test(start));
  if (other) scanner.fail(`This is ${other[1]}, which is not read. ${REMEDY}`);
  if (scanner.opensDictionary()) return yield* readDictionary(scanner, edges);
  if (scanner.text[scanner.offset] === '[')
    scanner.fail(`This is a list or a matrix, which is not read. ${REMEDY}`);
  yield* readLines(scanner, edges);
}

const weightOf = (field: Field): number => field.or(1).within(MAX_WEIGHT).whole(0, MAX_WEIGHT);

export function* readEdges(input: GraphInput): Work<EdgeList> {
  const edges = new EdgeList();
  if (typeof input === 'string') yield* readText(input, edges);
  else if (Symbol.iterator in Object(input)) {
    for (const edge of input as Iterable<unknown>) {
      const parts = argument(`edges[${edges.weights.length}]`, edge).items(
        '[from, to] or [from, to, weight]',
        2,
        3,
      );
      if (edges.add(nameOf(parts[0]), nameOf(parts[1]), parts.length > 2 ? weightOf(parts[2]) : 1))
        yield;
    }
  } else {
    const graph = argument('graph', input);
    if (!isRecord(input))
      graph.expected("a file's text, a list of edges, or a dictionary of dictionaries");
    edges.listsArcs = true;
    for (const from of Object.keys(input)) {
      edges.numberOf(spellName(from));
      for (const to of Object.keys(graph.get(from).record())) {
        if (edges.add(spellName(from), spellName(to), weightOf(graph.get(from).get(to)))) yield;
      }
    }
  }
  return edges;
}
