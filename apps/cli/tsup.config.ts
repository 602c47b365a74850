import { existsSync } from 'node:fs';
import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import { defineConfig, type Options } from 'tsup';
import { esbuildKernels } from '../../tools/kernel-plugin';

/** Commander loads child_process for a feature that we do not use. That costs 5 ms a start. */
const withoutChildProcess: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'without-child-process',
  setup(build) {
    build.onLoad({ filter: /commander[\\/]lib[\\/]command\.js$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      return { contents: source.replace("require('node:child_process')", 'undefined') };
    });
  },
};

/** `import()` would start Node's module loader, so our own chunks are required. */
const requireChunks: NonNullable<Options['plugins']>[number] = {
  name: 'require-chunks',
  renderChunk: (code) => ({
    code: code.replace(/\bimport\(("\.\/[\w-]+\.js")\)/g, 'Promise.resolve(require($1))'),
  }),
};

/** `gridfall web` serves this copy. The other commands work without it. */
async function copySite(): Promise<void> {
  const site = 'node_modules/@gridfall/web/dist';
  await rm('dist/site', { recursive: true, force: true });
  if (existsSync(site)) await cp(site, 'dist/site', { recursive: true });
}

// A self-contained bundle with a chunk a command. It is CommonJS because Node starts that about
// 10 ms sooner than a module.
export default defineConfig({
  entry: { main: 'src/main.ts', worker: 'src/batch/worker.ts' },
  format: 'cjs',
  outExtension: () => ({ js: '.js' }),
  splitting: true,
  // With this, Rollup makes the CommonJS. The default, Sucrase, turns `?.` and `??` into slow calls.
  treeshake: true,
  plugins: [requireChunks],
  target: 'node20',
  clean: true,
  noExternal: [/^(?!node:)/],
  esbuildPlugins: [esbuildKernels, withoutChildProcess],
  esbuildOptions(options) {
    options.conditions = ['@gridfall/source', 'module'];
  },
  async onSuccess() {
    await writeFile('dist/package.json', '{ "type": "commonjs" }\n');
    await copySite();
  },
});
