/** Turns whatever was thrown into one message and an exit status. */
import { isGridfallError, type ErrorCode } from '@gridfall/grid-core';
import { FileError } from '@gridfall/node';
import { inFlagWords } from './flag-words';
import { printError } from './messages';

export const BAD_INPUT = 2;
export const LIMIT = 3;
export const FAULT = 4;

/** A failure whose message is ready for the user. */
export class Failure extends Error {
  /** `code` is that of the library's error behind it. */
  constructor(
    message: string,
    readonly status = BAD_INPUT,
    readonly code?: ErrorCode,
  ) {
    super(message);
  }
}

/** `file` is where the text came from, for a library error that has a line in it. */
export function toFailure(error: unknown, file?: string): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof FileError) {
    return new Failure(error.message, error.operation === 'read' ? BAD_INPUT : FAULT);
  }
  if (isGridfallError(error)) {
    const place = file === undefined ? '' : `${file}:${error.line === undefined ? ' ' : ''}`;
    return new Failure(
      place + inFlagWords(error.message),
      error.code === 'limit' ? LIMIT : BAD_INPUT,
      error.code,
    );
  }
  const message = error instanceof Error ? error.message : String(error);
  if (/allocation failed|out of memory|memory limit/i.test(message)) {
    return new Failure('There is not enough memory for this. Try a smaller size.', LIMIT);
  }
  const detail = process.env.GRIDFALL_DEBUG && error instanceof Error ? error.stack : message;
  return new Failure(
    `This is a fault in Gridfall; please report it with your command and input. (${detail ?? message})`,
    FAULT,
  );
}

/** Runs `work`, and names `file` in any error that a library throws. */
export function inFile<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw toFailure(error, file);
  }
}

function isCommanderExit(error: unknown): error is { exitCode: number } {
  return error instanceof Error && 'code' in error && String(error.code).startsWith('commander.');
}

export function reportFailure(error: unknown): number {
  // Commander has printed its own message, or the help or version that was asked for.
  if (isCommanderExit(error)) return error.exitCode === 0 ? 0 : BAD_INPUT;
  const failure = toFailure(error);
  printError(failure.message);
  return failure.status;
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error ? (error as NodeJS.ErrnoException).code : undefined;
}

/** Runs a file operation, and puts its failure in plain words. */
export function onFile<Result>(
  operation: FileError['operation'],
  name: string,
  work: () => Result,
): Result {
  try {
    return work();
  } catch (error) {
    throw new FileError(operation, name, error);
  }
}
