import { batchJob, runJob } from '@gridfall/grid-core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mutations, refusal } from '../../test/ants';
import { formatScan, readRules, RULE_PRESETS, scan, scanBatch } from '..';
import { GEOMETRIES } from '../rule/geometry';
import { turnStrings } from './rule-space';

const countRules = (colors) => turnStrings(colors, GEOMETRIES.square).count;

const names = (options) => scan({ bursts: 0, ...options }).map(({ rule }) => rule);

test('mirror images and repeats are left out', () => {
  expect(names({ colors: 4 })).toEqual(['LLLR', 'LLRL', 'LLRR', 'LRLL', 'LRRL', 'LRRR']);
  // Half the number of primitive binary words of each length.
  const counts = [1, 1, 3, 6, 15, 27, 63, 120];
  expect(counts.map((_, index) => names({ colors: index + 1 }).length)).toEqual(counts);
  expect(counts.map((_, index) => countRules(index + 1))).toEqual(counts);
});

test('each result has its row, and a rule at the memory cap does not end the scan', () => {
  const options = { rules: ['square', 'llr', 'UU', 'LLRR'], bursts: 3e7, maxMemory: 1 };
  const rows = [];
  const summary = runJob(batchJob(scanBatch(options), (row) => rows.push(row)));
  expect(summary).toEqual({ rules: 4, highways: 1, cycles: 1, undecided: 1, outOfMemory: 1 });
  expect(rows).toMatchObject([
    { rule: 'LRRRRRLLR', result: 'out of memory' },
    { rule: 'LLR', result: 'highway', period: 18, onset: 39, drift: [1, -1] },
    { rule: 'UU', result: 'cycle', period: 4, extent: [2, 1] },
    { rule: 'LLRR', result: 'undecided', bursts: 3e7 },
  ]);
  expect(rows[0].bursts).toBeLessThan(3e7);
});

test('a sample is distinct, ordered and settled by its seed', () => {
  const sample = names({ colors: 200, sample: 20, seed: 5 });
  expect(sample).toEqual([...new Set(sample)].sort());
  expect(sample).toHaveLength(20);
  expect(names({ colors: 200, sample: 20, seed: 5 })).toEqual(sample);
  expect(names({ colors: 200, sample: 20, seed: 6 })).not.toEqual(sample);
  const all = names({ colors: 6 });
  expect(all).toEqual(expect.arrayContaining(names({ colors: 6, sample: 26 })));
  expect(names({ colors: 6, sample: 1000 })).toEqual(all);
  expect(names({ rules: all, sample: 5 })).toHaveLength(5);
});

test('stored shards rest on the rules that a seed draws', () => {
  expect(names({ colors: 12, sample: 2 })).toEqual(['LLRLRLLRRLLL', 'LLRLRLLRRRRR']);
});

test('a thumbnail is the visited box, thinned', () => {
  const shapes = [];
  const onThumbnail = (_, { shape }) => shapes.push(shape);
  const rows = scan({ rules: ['LLRR', 'square'], bursts: 3e6, onThumbnail });
  expect(shapes[0]).toEqual(rows[0].extent);
  expect(rows[1].extent[0]).toBeGreaterThan(512);
  expect(Math.max(...shapes[1])).toBeLessThanOrEqual(256);
});

test.each([{}, { colors: 2, rules: ['LR'] }, { colors: 0 }, { rules: 'LR' }])(
  'the options %j are refused',
  (options) => {
    expect(refusal(() => names(options))).toBe('bad-option');
  },
);

test('a scan holds 2^20 rules', () => {
  expect(scanBatch({ colors: 21, bursts: 0 }).units).toBe(2 ** 20);
  expect(refusal(() => names({ colors: 22 }))).toBe('limit');
  expect(refusal(() => names({ rules: new Array(2 ** 20 + 1).fill('LR') }))).toBe('limit');
});

describe('lists of rules', () => {
  const rows = scan({ rules: ['LLR', 'LLRR', 'fibonacci'], bursts: 1000 });
  const csv = formatScan(rows);
  const undecided = ['LLRR', RULE_PRESETS.fibonacci];

  test('a rule a line', () => {
    const text =
      '\ufeff# mine\r\nllrr  # a cardioid\r\n\r\n {{{1, 8, 1}, {1,8,1}}, {{1,2,1},{0,1,0}}}';
    expect(readRules(text)).toEqual(undecided);
  });

  test('the undecided rows of a scan, also as a spreadsheet saves it', () => {
    expect(readRules(csv)).toEqual(undecided);
    expect(readRules(JSON.stringify({ rows }))).toEqual(undecided);
    const table = `sep=;\r\n;Rule;Result\r\n0;LLR;highway\r\n1;"LLRR";"undecided"\r\n2;${undecided[1]};undecided\r\n;;`;
    expect(readRules(table)).toEqual(undecided);
    expect(readRules(formatScan(rows.slice(0, 1)))).toEqual([]);
  });

  test('faults are refused at their place', () => {
    expect(refusal(() => readRules('LR\n  LX'))).toBe('bad-rule 2:3');
    expect(refusal(() => readRules('LR RL'))).toBe('bad-rule 1:1');
    expect(refusal(() => readRules('rule,result\nLR,undeci'))).toBe('syntax 2:1');
    expect(refusal(() => readRules('{"rows": 1}'))).toBe('syntax');
    expect(refusal(() => readRules('\n'))).toBe('empty');
  });

  test('a damaged table gives rules or our error', () => {
    fc.assert(
      fc.property(mutations(csv, ',;"{}\n#L1'), (text) => {
        expect(refusal(() => readRules(text))).toMatch(/^(accepted|bad-rule|syntax|empty)/);
      }),
      { numRuns: 1000 },
    );
  });
});
