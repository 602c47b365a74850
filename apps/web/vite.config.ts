import { defaultClientConditions, defineConfig } from 'vite';
import { viteKernels } from '../../tools/kernel-plugin.ts';

// Compiling kernels is most of a build, and needs no warning.
const rolldownOptions = { checks: { bundlerTimings: false } };

// The engines come from their source, so under `pnpm dev` an edit to one reaches the open page.
export default defineConfig({
  base: './',
  plugins: [viteKernels()],
  resolve: { conditions: ['@gridfall/source', ...defaultClientConditions] },
  worker: { format: 'es', plugins: () => [viteKernels()], rolldownOptions },
  build: {
    target: 'es2022',
    license: { fileName: 'third-party.txt' },
    rolldownOptions,
  },
});
