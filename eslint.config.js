import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import { builtinModules } from 'node:module';
import tseslint from 'typescript-eslint';
import noImportCycles from './tools/no-import-cycles.js';

const TESTS = ['**/*.test.ts', '**/test/**', 'checks/released/**'];

const otherFolders = {
  regex:
    '(^|/)(packages|apps)/|^(\\.\\./)+(grid-core|sandpile|sporifica|candy-crush|render|node)/src',
  message: 'Import another package by its name.',
};
const nodeModules = {
  regex: `^(node:.*|${builtinModules.join('|')})$`,
  message: 'Only @gridfall/node and the apps know files and threads.',
};
const allButCore = {
  regex: '^@gridfall/(?!grid-core($|/))',
  message: 'The other packages import grid-core, and never each other.',
};
const anyOfOurs = { regex: '^@gridfall/', message: 'grid-core imports no other package.' };
const internals = {
  regex: '^@gridfall/grid-core/internal',
  message: 'Apps use only what the packages export to everyone.',
};

function forbid(files, ...patterns) {
  return {
    files,
    ignores: TESTS,
    rules: { 'no-restricted-imports': ['error', { patterns: [otherFolders, ...patterns] }] },
  };
}

export default defineConfig(
  globalIgnores(['**/dist/', '**/.cache/', '**/.turbo/']),
  js.configs.recommended,
  tseslint.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  forbid(['packages/*/src/**'], nodeModules, allButCore),
  forbid(['packages/grid-core/src/**'], nodeModules, anyOfOurs),
  forbid(['packages/node/src/**'], allButCore),
  forbid(['apps/*/src/**', 'bench/**'], internals),
  {
    files: ['packages/node/src/**'],
    ignores: TESTS,
    rules: {
      'no-console': 'error',
      'no-restricted-properties': [
        'error',
        ...['stdin', 'stdout', 'stderr', 'exit'].map((property) => ({
          object: 'process',
          property,
          message: 'The terminal belongs to the apps.',
        })),
      ],
    },
  },
  {
    plugins: { gridfall: { rules: { 'no-import-cycles': noImportCycles } } },
    rules: { 'gridfall/no-import-cycles': 'error' },
  },
  {
    // Tests and plain scripts carry no annotations, and kernels have AssemblyScript's own types.
    files: [
      ...TESTS,
      '**/*.{js,mjs,cjs}',
      '**/*.config.ts',
      'tools/*.d.ts',
      'packages/*/kernels/**',
    ],
    extends: [tseslint.configs.disableTypeChecked],
    languageOptions: { globals: globals.node },
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
);
