import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';

const PACKAGE = join(import.meta.dirname, '..');

it('compiles the code of docs/pixijs.md as strict TypeScript', () => {
  const page = readFileSync(join(PACKAGE, '../../docs/pixijs.md'), 'utf8');
  const blocks = Array.from(page.matchAll(/^```ts.*\n([^]*?)^```$/gm), ([, code]) => code);
  expect(blocks).toHaveLength(4);
  const file = join(PACKAGE, '.cache/pixijs/main.ts');
  mkdirSync(join(file, '..'), { recursive: true });
  writeFileSync(file, blocks.join('\n'));

  const base = JSON.parse(readFileSync(join(PACKAGE, '../../tsconfig.base.json'), 'utf8'));
  const settings = {
    ...base.compilerOptions,
    lib: ['ES2023', 'DOM'],
    noUnusedLocals: true,
    noUncheckedIndexedAccess: true,
  };
  const { options } = ts.convertCompilerOptionsFromJson(settings, PACKAGE);
  const program = ts.createProgram([file], options);
  const source = program.getSourceFile(file);
  const faults = [
    ...program.getSyntacticDiagnostics(source),
    ...program.getSemanticDiagnostics(source),
  ];
  expect(
    faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')),
  ).toEqual([]);
});
