/**
 * An ESLint rule: no file may lead back to itself through its imports. The usual plugins pass over
 * imports of types, which tie two files together for a reader just as much.
 */
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

/** @type {Map<string, { changed: number, imports: string[] }>} */
const known = new Map();

/**
 * @param {string} file
 * @param {string} text
 */
function importsIn(file, text) {
  return ts.preProcessFile(text).importedFiles.flatMap(({ fileName, pos }) => {
    const path = ['.ts', '.tsx', '/index.ts']
      .map((end) => resolve(dirname(file), fileName + end))
      .find(existsSync);
    return fileName.startsWith('.') && path ? [{ path, pos }] : [];
  });
}

/** @param {string} file */
function importsOf(file) {
  const changed = statSync(file).mtimeMs;
  if (known.get(file)?.changed !== changed) {
    known.set(file, {
      changed,
      imports: importsIn(file, readFileSync(file, 'utf8')).map(({ path }) => path),
    });
  }
  return known.get(file)?.imports ?? [];
}

/**
 * The shortest chain of imports from one file to another.
 * @param {string} from
 * @param {string} to
 */
function chain(from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [file, files] of chains) {
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...files, next]);
  }
  return chains.get(to);
}

/** @type {import('eslint').Rule.RuleModule} */
export default {
  create: (context) => ({
    Program() {
      const { filename, sourceCode } = context;
      for (const { path, pos } of importsIn(filename, sourceCode.text)) {
        const names = chain(path, filename)?.map((file) => relative(dirname(filename), file));
        if (!names) continue;
        const message = `This import leads back here: ${names.join(' → ')}. Move what they share to a third file.`;
        context.report({ loc: sourceCode.getLocFromIndex(pos), message });
      }
    },
  }),
};
