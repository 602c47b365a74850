import { describe, expect, it } from 'vitest';
import { gridfall, sandbox } from './cli';

describe('sandpile group', () => {
  it('prints the order and the invariant factors', () => {
    expect(gridfall('sandpile group 2x2').stdout).toBe('Order: 192\nInvariant factors: 8 24\n');
  });

  it('keeps every digit in JSON', () => {
    const order = '42631861976477576445474162255';
    expect(gridfall('sandpile group 1x50 --json').stdout).toBe(
      `{"order":${order},"invariantFactors":[${order}]}\n`,
    );
  });

  it('takes a torus with a sink, and refuses one without', () => {
    const box = sandbox({ 'mask.txt': '0 1 1\n1 1 1\n1 1 1\n' });
    const run = box.gridfall('sandpile group 3x3 --topology torus --mask mask.txt');
    expect(run.stdout).toContain('Order: 11664\n');
    expect(box.gridfall('sandpile group 3x3 --topology torus')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no sink'),
    });
  });

  it('refuses a grid past its limit', () => {
    expect(gridfall('sandpile group 1000x1000')).toMatchObject({ status: 3, stdout: '' });
  });
});

describe('sandpile order', () => {
  it('prints one number, or JSON', () => {
    const pile = '2,2,2\n2,2,2\n2,2,2\n';
    expect(gridfall('sandpile order', pile).stdout).toBe('8\n');
    expect(gridfall('sandpile order --json', pile).stdout).toBe('{"order":8}\n');
  });

  it('refuses a pile that is not recurrent', () => {
    expect(gridfall('sandpile order', '0 0\n0 0\n')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not recurrent'),
    });
  });
});

describe('sandpile random', () => {
  it('gives a recurrent pile that the seed chooses', () => {
    const [first, second] = [1, 2].map((seed) => gridfall(`sandpile random 5x9 --seed ${seed}`));
    expect(first.stdout).toMatch(/^([0-3]( [0-3]){8}\n){5}$/);
    expect(first.stdout).not.toBe(second.stdout);
    expect(JSON.parse(gridfall('sandpile check --json', first.stdout).stdout).recurrent).toBe(true);
  });
});
