import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import { defineConfig, type Options } from 'tsup';
import { esbuildKernels } from '../../tools/kernel-plugin';
import { bytecodeFile, compileChunk } from './src/bytecode';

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
  if (!existsSync(site)) return;
  await cp(site, 'dist/site', { recursive: true });
  await writeFile('dist/site/package.json', '{ "type": "module" }\n');
}

/** See src/main.ts. */
function saveBytecode(): void {
  for (const name of readdirSync('dist')) {
    const file = resolve('dist', name);
    if (!name.endsWith('.js') || name === 'main.js' || name === 'worker.js') continue;
    // A chunk that imports a user's module needs Node's own loader.
    if (/\bimport\(/.test(readFileSync(file, 'utf8'))) continue;
    // Every function is compiled now. The flag is part of the bytecode's stamp, so it is put back.
    setFlagsFromString('--no-lazy');
    const script = compileChunk(file);
    setFlagsFromString('--lazy');
    writeFileSync(bytecodeFile(file), script.createCachedData());
  }
}

// A self-contained bundle with a chunk a command. It is CommonJS because Node starts that about
// 10 ms sooner than a module.
export default defineConfig({
  entry: { main: 'src/main.ts', start: 'src/start.ts', worker: 'src/batch/worker.ts' },
  format: 'cjs',
  outExtension: () => ({ js: '.js' }),
  splitting: true,
  // With this, Rollup makes the CommonJS. The default, Sucrase, turns `?.` and `??` into slow calls.
  treeshake: true,
  plugins: [requireChunks],
  target: 'node20',
  clean: true,
  minifyWhitespace: true,
  noExternal: [/^(?!node:)/],
  esbuildPlugins: [esbuildKernels, withoutChildProcess],
  esbuildOptions(options) {
    options.conditions = ['@gridfall/source', 'module'];
  },
  async onSuccess() {
    await writeFile('dist/package.json', '{ "type": "commonjs" }\n');
    saveBytecode();
    await copySite();
  },
});
