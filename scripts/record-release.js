/** `pnpm api:release`: makes the last commit's API and fixtures the ones that CI holds us to. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { ROOT } from './setup.js';

process.chdir(ROOT);
/** @param {string[]} args */
const git = (...args) => execFileSync('git', args, { encoding: 'utf8' });

if (git('status', '--porcelain')) {
  console.error('Commit the release first: the record is that of a commit.');
  process.exit(2);
}
const digests = git('ls-files')
  .split('\n')
  .filter((file) => file.includes('/fixtures/'))
  .map((file) => `${createHash('sha256').update(readFileSync(file)).digest('hex')}  ${file}\n`);
cpSync('checks/api', 'checks/released/api', { recursive: true });
writeFileSync('checks/released/fixtures.sha256', digests.join(''));
writeFileSync('checks/released/commit', git('rev-parse', '--short', 'HEAD'));
