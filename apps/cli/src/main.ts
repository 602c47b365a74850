#!/usr/bin/env node
import { createProgram } from './program';
import { reportFailure } from './terminal/failure';
import { listenForInterrupts, stop } from './terminal/stop';

function fail(error: unknown): void {
  stop(reportFailure(error));
}

listenForInterrupts();
process.on('uncaughtException', fail);
createProgram(process.argv.at(2)).parseAsync().catch(fail);
