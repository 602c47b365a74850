/** Why something was refused. Codes are stable; the wording of messages is not. */
export type ErrorCode =
  /** The input holds no cells. */
  | 'empty'
  /** Text or bytes in no form that we read. */
  | 'syntax'
  /** Rows of different lengths. */
  | 'ragged'
  /** A cell that is missing, negative, fractional, a word, or not allowed here. */
  | 'bad-cell'
  /** A shape that is missing or does not fit. */
  | 'bad-shape'
  /** An option or argument out of range. */
  | 'bad-option'
  | 'bad-rule'
  | 'bad-level'
  /** A stored file that is damaged, from a later version, or from another job. */
  | 'bad-file'
  | 'illegal-move'
  | 'never-settles'
  | 'not-recurrent'
  /** The work is valid, but past a stated limit. */
  | 'limit';

/** A place in a text, counted from 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
}

/** The one error that Gridfall throws. Its message says what is wrong and what to do. */
export class GridfallError extends Error {
  override readonly name = 'GridfallError';
  readonly code: ErrorCode;
  /** The line of the fault, from 1, when the input was text. */
  readonly line?: number;
  /** The column of the fault, from 1, when the input was text. */
  readonly column?: number;
  /** The message without its leading `line:column: `. */
  readonly reason: string;

  constructor(code: ErrorCode, reason: string, place?: Place) {
    super(place ? `${place.line}:${place.column}: ${reason}` : reason);
    this.code = code;
    this.reason = reason;
    this.line = place?.line;
    this.column = place?.column;
  }
}

/** Use this in place of `instanceof`: two copies of grid-core can meet in one program. */
export function isGridfallError(error: unknown): error is GridfallError {
  return error instanceof Error && error.name === 'GridfallError' && 'code' in error;
}
