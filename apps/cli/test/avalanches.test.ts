import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { gridfall, sandbox } from './cli';

const fixture = (name) => readFileSync(join(import.meta.dirname, 'fixtures', name));
const MASK = '0 1 1 1 1\n1 1 1 1 1\n1 1 0 1 1\n';

describe('sandpile avalanches', () => {
  it('saves rows that add up to the record, and a plot', () => {
    const box = sandbox();
    const run = box.gridfall('sandpile avalanches 9x20 --drops 2e3 --json -o a.csv -o a.svg');
    const record = JSON.parse(run.stdout);
    const [header, ...lines] = box.read('a.csv').trimEnd().split('\n');
    const rows = lines.map((line) => line.split(',').map(Number));
    expect(header).toBe('drop,row,col,size,area,duration');
    expect(rows.map(([drop]) => drop)).toEqual([...Array(2000).keys()]);
    expect(rows.reduce((sum, row) => sum + row[3], 0) / 2000).toBe(record.meanSize);
    expect(record).toMatchObject({ drops: 2000, block: 100, blocks: 20 });
    expect(record.heightShares).toHaveLength(4);
    expect(box.read('a.svg')).toContain('2000 drops on 9x20');
  });

  it('describes a run in words, without errors where there is one block', () => {
    const { stdout } = gridfall('sandpile avalanches 1x1 --drops 8 --block 8 --at 0,0');
    expect(stdout).toContain('8 drops at 0,0 of 1x1 in 1 block (btw, seed 0)\nMean size: 0.25\n');
    expect(stdout).toMatch(/^size +0.25 +0.25 +0.25 +0.25$/m);
    expect(stdout).toMatch(/^1 +2 +2.50e-1 +2 +2.50e-1 +2 +2.50e-1$/m);
  });

  it.each([
    ['--at 3,0', 2, 'from 0 to 2, for the row'],
    ['--model zhang', 2, 'btw, manna'],
    ['--block 0', 2, 'from 1'],
    ['--block 1e10', 3, 'at most'],
    ['--topology torus', 2, 'never settles'],
  ])('refuses %s', (flags, status, words) => {
    expect(gridfall(`sandpile avalanches 3x3 --drops 10 ${flags}`)).toMatchObject({
      status,
      stdout: '',
      stderr: expect.stringContaining(words),
    });
  });

  // These also pin the dice: stored work is worthless if its other half would now fall otherwise.
  describe.each(['btw', 'manna'])('stored %s work from version 1', (model) => {
    const command = `sandpile avalanches 3x5 --drops 1000 --block 300 --seed 4 --mask mask.txt --model ${model}`;
    const stored = () => ({
      'mask.txt': MASK,
      'one.json': fixture(`avalanches-${model}-shard-v1.json`),
    });

    it('merges with a fresh shard into the result of one run', () => {
      const box = sandbox(stored());
      box.gridfall(`${command} --shard 2/2 -o two.json`);
      const whole = box.gridfall(`${command} --threads 1 --json`).stdout;
      expect(JSON.parse(whole).drops).toBe(1000);
      expect(box.gridfall('merge two.json one.json --json').stdout).toBe(whole);
    });
  });

  it('resumes a checkpoint from version 1', () => {
    const box = sandbox({ 'rain.ckpt': fixture('avalanches-checkpoint-v1.json') });
    const command = 'sandpile avalanches 32x32 --drops 6e5 --json';
    expect(JSON.parse(box.read('rain.ckpt')).state.next).toBeLessThan(20);
    const resumed = box.gridfall(`${command} --checkpoint rain.ckpt`);
    expect(resumed).toMatchObject({ status: 0, stdout: box.gridfall(command).stdout });
  });
});
