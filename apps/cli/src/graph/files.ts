/** A graph's file, and its piles in and out. */
import type { Progress } from '@gridfall/grid-core';
import { decodeText } from '@gridfall/grid-core/formats';
import { SandpileGraph, type GraphPile } from '@gridfall/sandpile';
import { printNotes, readWholeFile } from '../io/input';
import { jsonChunks, jsonText } from '../io/json';
import { Output } from '../io/output';
import type { Report } from '../io/report';
import type { PileFlags } from '../sandpile/flags';
import { checkStdin } from '../sandpile/piles';
import { Failure, inFile } from '../terminal/failure';
import { runWithBar } from '../terminal/run-job';
import type { OutputFlags } from '../options';

export interface PileFile {
  readonly text: string;
  readonly pile: GraphPile;
  readonly isJson: boolean;
}

async function readText(
  file: string | undefined,
  wanted: string,
): Promise<{ name: string; text: string }> {
  const { name, bytes } = await readWholeFile(file, wanted);
  return { name, text: inFile(name, () => decodeText(bytes)) };
}

/** `piles` are the other files that the command will read. */
export async function readGraph(
  flags: PileFlags,
  piles: readonly (string | undefined)[] = [],
): Promise<SandpileGraph> {
  const { graph: file, sink, directed } = flags;
  if (file === undefined)
    throw new Failure('--sink and --directed are for a graph. Add --graph FILE.');
  if (!sink) throw new Failure('A graph needs a vertex where sand is lost. Add --sink NAME.');
  checkStdin(piles, flags);
  const { name, text } = await readText(file, 'a graph');
  const graph = await runWithBar('Reading', SandpileGraph.openJob(text, { sink, directed }), name);
  printNotes(name, graph.notes);
  return graph;
}

export async function readPile(
  graph: SandpileGraph,
  file: string | undefined,
  signed?: boolean,
  field: 'pile' | 'odometer' = 'pile',
): Promise<PileFile> {
  const { name, text } = await readText(file, field === 'pile' ? 'a pile' : 'an odometer');
  const pile = await runWithBar('Reading', graph.readJob(text, { signed, field }), name);
  return { text, pile, isJson: /^\s*\{/.test(text) };
}

export async function readPiles(
  graph: SandpileGraph,
  files: readonly (string | undefined)[],
  signed?: boolean,
): Promise<PileFile[]> {
  const piles: PileFile[] = [];
  for (const file of files) piles.push(await readPile(graph, file, signed));
  return piles;
}

export function pileOutput(flags: OutputFlags, kind = 'a pile'): Output {
  return new Output(flags, ['txt', 'csv', 'tsv', 'json'], kind);
}

/** A name that is not one plain word is quoted. In a sheet, a backslash keeps it from being a formula. */
function* lines(pile: GraphPile, separator: string): Generator<string> {
  for (const [name, grains] of pile) {
    const isPlain =
      /^(?:[\p{L}\d_][\p{L}\p{M}\d_.:/-]*|-\d+)$/u.test(name) ||
      (separator === ' ' && /^\([\d, -]+\)$/.test(name));
    yield `${isPlain ? name : separator === ' ' ? jsonText(name) : jsonText(name).replace(/^"(?=[-+=@])/, '"\\')}${separator}${grains}\n`;
  }
}

export function pileChunks(
  pile: GraphPile,
  isJson?: boolean,
): Generator<string | Uint8Array | Progress> {
  return isJson ? jsonChunks(pile) : lines(pile, ' ');
}

/** The pile is printed as JSON if it came so, and not at all if it is saved. */
export function pileReport(
  output: Output,
  pile: GraphPile,
  json: Report['json'],
  isJson?: boolean,
): Report {
  return {
    json: { pile, ...json },
    text: output.targets.length > 0 ? undefined : () => pileChunks(pile, isJson),
    files: {
      txt: () => lines(pile, ' '),
      csv: () => lines(pile, ','),
      tsv: () => lines(pile, '\t'),
      json: () => jsonChunks(pile),
    },
  };
}
