#!/usr/bin/env node
/**
 * Compiling is most of a short run, so the build saves V8's bytecode for each chunk of the bundle,
 * and this loads the chunks with it. Under any other Node than the build's, they load as usual.
 */
import { existsSync, readFileSync } from 'node:fs';
import { createRequire, Module } from 'node:module';
import { sep } from 'node:path';
import { bytecodeFile, compileChunk, type Chunk } from './bytecode';

const requireAsUsual = createRequire(__filename);

function load(name: string): unknown {
  if (!name.startsWith('./')) return requireAsUsual(name);
  const file = __dirname + sep + name.slice(2);
  const loaded = requireAsUsual.cache[file];
  if (loaded) return loaded.exports;
  if (!existsSync(bytecodeFile(file))) return requireAsUsual(file);

  const chunk = new Module(file);
  const run = compileChunk(file, readFileSync(bytecodeFile(file))).runInThisContext() as Chunk;
  run(chunk.exports, load, chunk, __dirname);
  chunk.loaded = true;
  requireAsUsual.cache[file] = chunk;
  return chunk.exports;
}

load('./start.js');
