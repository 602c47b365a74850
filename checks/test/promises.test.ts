/**
 * The two promises: what was released keeps working, and what it stored keeps opening.
 * `checks/released` is the last release's record, and `checks/api` is held to today's build.
 */
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fieldBreaks, helpBreaks } from './promises/cli-breaks';
import { typeBreaks } from './promises/type-breaks';
import { read, ROOT, sh } from './shell';

const RELEASED = 'checks/released/api';
const CURRENT = 'checks/api';

function reportsIn(folder: string) {
  const names = readdirSync(join(ROOT, folder)).filter((name) => name.endsWith('.api.md'));
  return Object.fromEntries(names.map((name) => [name.split('.')[0], read(folder, name)]));
}

function changed(text: string, from: string | RegExp, to: string) {
  const result = text.replace(from, to);
  expect(result).not.toBe(text);
  return result;
}

describe('the libraries', () => {
  const released = reportsIn(RELEASED);
  const breaksAfter = (name: string, from: string | RegExp, to: string) =>
    typeBreaks(released, { ...released, [name]: changed(released[name], from, to) });

  test('keep every released export and signature', () => {
    expect(typeBreaks(released, reportsIn(CURRENT))).toEqual([]);
  });

  test('compile a strict program that was written for the release', () => {
    sh('../node_modules/.bin/tsc -p released/consumer', join(ROOT, 'checks'));
  });

  test.each([
    ['sandpile', 'export function identity(', 'function identity(', 'identity'],
    ['sandpile', '    readonly topology?: Topology;\n', '', 'DomainOptions.topology is gone'],
    ['sandpile', " | 'torus'", '', 'Topology has lost "torus"'],
    ['sandpile', "'btw' | 'manna'", "'btw' | 'manna' | 'x'", 'AvalancheModel has gained a case'],
    ['sandpile', 'source(grains: number | bigint', 'source(grains: number', 'source takes less'],
    ['sandpile', 'readonly mask?:', 'readonly mask:', 'DomainOptions.mask'],
    ['sandpile', 'readonly mask?:', 'readonly more: 1; readonly mask?:', 'identity takes less'],
    ['sandpile', 'constructor(start: GridInput', 'constructor(start: string', 'constructor'],
    ['sporifica', 'advance(bursts: number | bigint', 'advance(bursts: number', 'Carrier.advance'],
    ['sporifica', 'static start(', 'static begin(', 'start is gone'],
    ['sporifica', /export function countInfections\([^]*?\): bigint;/, '', 'countInfections'],
    ['candy-crush', '        points: number;\n', '', 'GameEvent'],
    ['candy-crush', "'frosting' | 'lock'", "'frosting' | 'lock' | 'x'", 'GameEvent'],
    ['grid-core', 'readonly unit?: string', 'readonly unit?: number', 'Progress.unit'],
    ['render', 'readonly moveLimit?: number;', '', 'PlaytestCurve.moveLimit is gone'],
  ])('would be stopped by a change to %s from %j to %j', (name, from, to, complaint) => {
    expect(breaksAfter(name, from, to).join('\n')).toContain(complaint);
  });

  test.each([
    ['sandpile', 'readonly mask?:', 'readonly more?: 1; readonly mask?:'],
    ['sandpile', 'readonly grains: bigint;', 'readonly grains: bigint; readonly more: 1;'],
    ['sandpile', 'source(grains: number | bigint', 'source(grains: number | bigint | string'],
    ['sporifica', '    get color(): number;', '    get color(): number; more(): void;'],
  ])('may grow: %s from %j to %j', (name, from, to) => {
    expect(breaksAfter(name, from, to)).toEqual([]);
  });
});

describe('the command line', () => {
  const [helps, fields] = ['cli-help.txt', 'cli-json.txt'].map((name) => read(RELEASED, name));

  test('keeps every released command, flag, choice and default', () => {
    expect(helpBreaks(helps, read(CURRENT, 'cli-help.txt'))).toEqual([]);
  });

  test('keeps every released JSON field', () => {
    expect(fieldBreaks(fields, read(CURRENT, 'cli-json.txt'))).toEqual([]);
  });

  test.each([
    ['  --stats ', '  --counts ', 'gridfall sandpile stabilize --stats'],
    ['  --steps ', '  --steps <n> ', 'gridfall sandpile stabilize --steps'],
    ['-o, --output', '--output', 'gridfall sandpile stabilize -o VALUE'],
    [' .tsv', '', 'gridfall sandpile stabilize -o VALUE: .tsv'],
    ['"cylinder",', '', 'gridfall sandpile stabilize --topology VALUE: "cylinder"'],
    [
      /default:\s+"fall"/,
      'default: "stay"',
      'gridfall candy crush --floating VALUE: by default "fall"',
    ],
    ['Usage: gridfall web', 'Usage: gridfall serve', 'gridfall web'],
    [
      'crush [options] [file]\n',
      'crush [options] <file>\n',
      'gridfall candy crush: needs more arguments',
    ],
  ])('would be stopped by a change from %j to %j', (from, to, complaint) => {
    expect(helpBreaks(helps, changed(helps, from, to))).toContain(complaint);
  });

  test('would be stopped by a field of another type', () => {
    expect(fieldBreaks(fields, changed(fields, '.lost: number', '.lost: string'))).toHaveLength(1);
  });
});

test.each(
  read('checks/released/fixtures.sha256')
    .trim()
    .split('\n')
    .map((line) => line.split('  ').reverse()),
)('%s is as it was released', (file, digest) => {
  const bytes = readFileSync(join(ROOT, file));
  expect(createHash('sha256').update(bytes).digest('hex')).toBe(digest);
});

const commit = read('checks/released/commit').trim();
const git = (...args: string[]) => spawnSync('git', args, { cwd: ROOT, encoding: 'utf8' });

// A shallow clone or an archive has no history to hold the copy to.
if (git('cat-file', '-e', commit).status === 0) {
  test('the record of the release is that of its commit', () => {
    const files = git('ls-tree', '-r', '--name-only', commit).stdout.split('\n');
    for (const file of files.filter((name) => name.startsWith(`${CURRENT}/`))) {
      expect(read(file.replace(CURRENT, RELEASED))).toBe(git('show', `${commit}:${file}`).stdout);
    }
    const fixtures = files.filter((name) => name.includes('/fixtures/'));
    expect(fixtures.length).toBeGreaterThan(0);
    expect(git('diff', '--name-only', commit, '--', ...fixtures).stdout).toBe('');
  });
}
