import { addToTally, batchJob, GridfallError, Random, runJob } from '@gridfall/grid-core';
import type {
  Batch,
  BatchRecipe,
  Grid,
  Job,
  Position,
  Shape,
  StrictOption,
} from '@gridfall/grid-core';
import { argument, jobIn, option, type Work } from '@gridfall/grid-core/internal';
import { searchHighway } from '../highway/find-highway';
import { optionsOf, SCAN_KEYS } from '../option-keys';
import { badOption, readMaxMemory, readWalk } from '../options';
import { compileRule, MAX_COLORS } from '../rule';
import { openStart, startWalker, type Start } from '../start';
import { inBursts } from '../walker/progress';
import type { Walker } from '../walker/walker';
import { countRules, isRepeat, ruleAt, sampleList, sampleRules } from './rule-space';
import { extentOf, isOutOfMemory, thumbnailOf } from './thumbnail';

export interface ScanOptions extends StrictOption {
  /** Try every rule of this many left and right turns, but for mirror images and repeats. */
  readonly colors?: number;
  /** Or try these turn strings, turmite tables and presets. */
  readonly rules?: readonly string[];
  /** The most bursts to walk under each rule. */
  readonly bursts: number | bigint;
  /** Try only this many of the rules, drawn by `seed`. */
  readonly sample?: number;
  readonly seed?: number;
  /** The most mebibytes for one rule's plane: 256 by default. */
  readonly maxMemory?: number;
  /** Is given each rule's plane, thinned to at most 256×256 cells. */
  readonly onThumbnail?: (row: ScanRow, thumbnail: Grid<Uint8Array>) => void;
}

/** What a rule does on a clean plane. */
export interface ScanRow {
  readonly rule: string;
  readonly result: 'highway' | 'cycle' | 'undecided' | 'out of memory';
  /** These three are there for a highway or a cycle. */
  readonly period?: number;
  readonly onset?: number;
  readonly drift?: Position;
  /** The rows and columns of the box of visited cells, after `bursts`. */
  readonly extent: Shape;
  /** The bursts that were walked. */
  readonly bursts: number;
}

export interface ScanSummary {
  readonly rules: number;
  readonly highways: number;
  readonly cycles: number;
  readonly undecided: number;
  readonly outOfMemory: number;
}

/** Every row is kept until the end, so a scan is held to all the rules of 21 colours. */
const MAX_RULES = 2 ** 20;

const COMMAND = 'sporifica scan';

/** A rule for each unit. A unit whose rule is only a repeat has none. */
interface RuleList {
  readonly length: number;
  at(unit: number): string | undefined;
}

function checkRuleCount(count: number, source: string): void {
  if (count <= MAX_RULES) return;
  throw new GridfallError(
    'limit',
    `${source} more than ${MAX_RULES} rules. Draw a sample of them.`,
  );
}

function listRules({ colors, rules, sample, seed }: ScanOptions): RuleList {
  const most = sample === undefined ? Infinity : argument('sample', sample).whole(1, MAX_RULES);
  const random = new Random(seed);
  if ((colors === undefined) === (rules === undefined)) {
    badOption('Give either a number of colours or a list of rules.');
  }
  if (rules !== undefined) {
    if (!Array.isArray(rules)) badOption('The rules are an array of strings.');
    checkRuleCount(Math.min(most, rules.length), 'The list has');
    const names = rules.map((rule: string) => compileRule(rule).name);
    return most < names.length ? sampleList(names, most, random) : names;
  }
  const length = argument('colors', colors).whole(1, MAX_COLORS);
  if (most < countRules(length)) {
    // A large sample takes seconds to draw, which is left to whoever runs a unit.
    let drawn: string[] | undefined;
    return { length: most, at: (unit) => (drawn ??= sampleRules(length, most, random))[unit] };
  }
  checkRuleCount(countRules(length), `${length} colours give`);
  return {
    length: 2 ** (length - 1),
    at: (unit) => [ruleAt(length, unit)].find((rule) => !isRepeat(rule)),
  };
}

function* classify(start: Start, walker: Walker, bursts: number): Work<ScanRow> {
  let verdict: Omit<ScanRow, 'rule' | 'extent' | 'bursts'> = { result: 'undecided' };
  try {
    const record = yield* searchHighway(start, walker, bursts);
    if (record.found) {
      const { kind, period, onset, drift } = record;
      verdict = { result: kind, period, onset, drift };
    }
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
    verdict = { result: 'out of memory' };
  }
  return { rule: start.rule.name, ...verdict, extent: extentOf(walker), bursts: walker.bursts };
}

/**
 * `scan` as a batch, to run on any thread or machine. A unit is a rule.
 *
 * @throws As `scan` does.
 * @example
 * const { rows } = await runBatch(scanBatch({ colors: 10, bursts: 1e7 }));
 */
export function scanBatch(options: ScanOptions): Batch<ScanSummary, ScanRow> {
  if (Object(options) !== options) badOption('Pass options, such as { colors: 4, bursts: 1e6 }.');
  options = optionsOf('scan', options, SCAN_KEYS);
  const bursts = readWalk(option(options, 'bursts'));
  const maxMemory = readMaxMemory(options, 256);
  const rules = listRules(options);
  const { colors, sample, seed = 0, onThumbnail } = options;
  const job = {
    colors,
    rules: options.rules?.slice(),
    bursts,
    sample,
    seed: sample && seed,
    maxMemory,
  };
  return {
    units: rules.length,
    recipe: onThumbnail ? undefined : { module: '@gridfall/sporifica', command: COMMAND, job },
    *runUnit(unit, tally, onRow) {
      const rule = rules.at(argument('unit', unit).whole(0, rules.length - 1));
      if (rule === undefined) return;
      const start = openStart(null, { rule, maxMemory });
      const walker = runJob(startWalker(start));
      try {
        const done = (): number => walker.bursts;
        const row = yield* inBursts(classify(start, walker, bursts), done, bursts);
        onThumbnail?.(row, yield* inBursts(thumbnailOf(walker, row, bursts), done, bursts));
        addToTally(tally, row.result, 1);
        onRow?.(row);
      } finally {
        walker.release();
      }
    },
    summarize(tally) {
      const [highways, cycles, undecided, outOfMemory] = (
        ['highway', 'cycle', 'undecided', 'out of memory'] as const
      ).map((result) => Number(tally.get(result) ?? 0));
      const total = highways + cycles + undecided + outOfMemory;
      return { rules: total, highways, cycles, undecided, outOfMemory };
    },
  };
}

/**
 * Makes a batch of this package again. `@gridfall/node` calls this in its threads, and to merge.
 *
 * @throws `bad-file` for a recipe of another package.
 */
export function openBatch(recipe: BatchRecipe): Batch<unknown, unknown> {
  return scanBatch(jobIn(recipe, COMMAND) as ScanOptions);
}

/**
 * Looks for a highway under each rule, and gives a row a rule, in order.
 *
 * @param options - `bursts`, and either `colors` or `rules`.
 * @throws `bad-option`; `bad-rule`; `limit` past 2^20 rules.
 * @example
 * scan({ colors: 2, bursts: 2e4 }); // [{ rule: 'LR', result: 'highway', period: 104, … }]
 */
export function scan(options: ScanOptions): ScanRow[] {
  return runJob(scanJob(options));
}

export function* scanJob(options: ScanOptions): Job<ScanRow[]> {
  const rows: ScanRow[] = [];
  yield* batchJob(scanBatch(options), (row) => rows.push(row));
  return rows;
}
