import { argument } from '@gridfall/grid-core/internal';
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt, FileError } from './file-error';

/** The file that a path leads to through its links, even if it does not exist yet. */
export function targetOf(file: string): string {
  return attempt('write', file, () => {
    // This refuses links that lead in a circle, so the loop below ends.
    if (statSync(file, { throwIfNoEntry: false })) return realpathSync(file);
    for (let path = file; ;) {
      const folder = realpathSync(dirname(path));
      const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
      if (!isLink) return join(folder, basename(path));
      path = resolve(folder, readlinkSync(path));
    }
  });
}

/**
 * Refuses a file that could not be written, before any work is spent on it.
 *
 * @throws `FileError`
 */
export function checkWritable(file: string): void {
  argument('file', file).text("a file's path");
  const stats = attempt('write', file, () => statSync(file, { throwIfNoEntry: false }));
  if (stats?.isDirectory() ?? /(^|\/)$/.test(file))
    throw new FileError('write', file, { code: 'EISDIR' });
  const holder = existsSync(file) ? file : dirname(targetOf(file));
  attempt('write', file, () => accessSync(holder, constants.W_OK));
}

/**
 * Whether two paths lead to one file, whatever their links and spelling, and whether or not it exists.
 *
 * @throws `FileError` for a path whose folder does not exist.
 */
export function isSameFile(first: string, second: string): boolean {
  const [one, other] = [first, second].map((file) => {
    argument('file', file).text("a file's path");
    const stats = attempt('write', file, () =>
      statSync(file, { bigint: true, throwIfNoEntry: false }),
    );
    return stats?.ino ? `${stats.dev}:${stats.ino}` : targetOf(file);
  });
  return one === other;
}
