/**
 * Makes `import kernel from '../kernels/name.ts?kernel'` give that AssemblyScript file as
 * base64 WebAssembly, in builds, tests and the dev server alike, so no binary is ever committed.
 */
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import type { Options } from 'tsup';
import type { Plugin } from 'vite';

const SUFFIX = '?kernel';
const FLAGS = [
  ...['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd'],
  ...['--importMemory', '--use', 'abort='],
];

/** A kernel may import any file in its folder. */
function sourcesOf(entry: string): string[] {
  const folder = dirname(entry);
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .sort()
    .map((name) => join(folder, name));
}

async function compile(entry: string): Promise<Uint8Array> {
  const asc = await import('assemblyscript/asc');
  let binary: Uint8Array | undefined;
  let messages = '';
  const { error } = await asc.main([entry, '--outFile', 'kernel.wasm', ...FLAGS], {
    stderr: { write: (text: string) => (messages += text) },
    writeFile(_name, contents) {
      if (typeof contents !== 'string') binary = contents;
    },
  });
  if (error || !binary) throw new Error(`${entry} did not compile:\n${messages}`);
  return binary;
}

async function moduleFor(entry: string): Promise<string> {
  const compiler = createRequire(entry).resolve('assemblyscript/package.json');
  const hash = createHash('sha256').update([entry, compiler, ...FLAGS].join('\0'));
  for (const source of sourcesOf(entry)) hash.update(readFileSync(source));
  const cached = join(dirname(entry), '../.cache/kernels', `${hash.digest('hex')}.wasm`);
  if (!existsSync(cached)) {
    const draft = `${cached}.${process.pid}`;
    const binary = await compile(entry);
    mkdirSync(dirname(cached), { recursive: true });
    writeFileSync(draft, binary);
    renameSync(draft, cached);
  }
  return `export default '${readFileSync(cached, 'base64')}';`;
}

export const esbuildKernels: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'kernels',
  setup(build) {
    build.onResolve({ filter: /\?kernel$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice(0, -SUFFIX.length)),
      suffix: SUFFIX,
    }));
    // Without the suffix it is plain TypeScript: constants that a kernel and its caller share.
    build.onLoad({ filter: /[\\/]kernels[\\/].*\.ts$/ }, async ({ path, suffix }) =>
      suffix === SUFFIX ? { contents: await moduleFor(path), watchFiles: sourcesOf(path) } : null,
    );
  },
};

export function viteKernels(): Plugin {
  return {
    name: 'kernels',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const entry = id.slice(0, -SUFFIX.length);
      for (const source of sourcesOf(entry)) this.addWatchFile(source);
      return moduleFor(entry);
    },
  };
}
