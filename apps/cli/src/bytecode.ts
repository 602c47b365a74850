/** How a chunk of the bundle is compiled: by the build to save its bytecode, by main.ts to run. */
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';

export type Chunk = (
  exports: unknown,
  require: (name: string) => unknown,
  module: NodeJS.Module,
  folder: string,
) => void;

export function bytecodeFile(chunk: string): string {
  return `${chunk}.${process.version}-${process.platform}-${process.arch}.bytecode`;
}

/** A script whose value is a `Chunk`. V8 ignores bytecode that was made under other flags. */
export function compileChunk(filename: string, cachedData?: Buffer): Script {
  const code = `(function (exports, require, module, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  return new Script(code, { filename, cachedData });
}
