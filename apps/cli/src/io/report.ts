import type { Form, Grid, Position, Progress } from '@gridfall/grid-core';
import type { FileFormat } from '../options';
import type { Chunks } from './chunks';

/** One state to draw. */
export interface Frame {
  readonly grid: Grid;
  /** The carrier's cell within `grid`, and the way it faces. */
  readonly carrier?: {
    readonly position: Position;
    readonly heading?: 'up' | 'right' | 'down' | 'left';
  };
}

export interface Picture {
  /** What the cells mean, which chooses the default palette. `virus` is `.W#F` as 0 to 3. */
  readonly subject: 'sandpile' | 'odometer' | 'ant' | 'virus' | 'candy';
  /** For .png and .svg. Left out, it is the report's grid. */
  readonly still?: () => Frame;
  /**
   * For .gif: exactly `count` evenly spaced frames of one shape, from the start to the end, with
   * progress between slow ones. Without a count, as many as suit the run.
   */
  readonly frames?: (count: number | undefined) => Iterable<Frame | Progress>;
}

/** A command's result, from which `Output` makes whatever was asked for. */
export interface Report {
  /** What `--json` prints: see `jsonChunks`. */
  readonly json: Readonly<Record<string, unknown>>;
  /** What is printed without `--json`. Left out, the grid is printed, unless `-o` saves it. */
  readonly text?: () => Chunks;
  /** What .txt, .csv, .tsv, .json and .npy hold. Without it, .txt holds `text` and .json `json`. */
  readonly grid?: Grid;
  /** The form to print the grid in. Left out, it is rows of space-separated numbers. */
  readonly form?: Form;
  readonly picture?: Picture;
  /** The command's own makers of files, which come before all of the above. */
  readonly files?: Partial<Record<FileFormat, () => Chunks | Promise<Chunks>>>;
}
