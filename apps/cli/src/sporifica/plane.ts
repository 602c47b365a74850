/** The plane that a walk leaves, as `-o` saves it: grids, Golly's files and pictures. */
import type { Grid, Progress } from '@gridfall/grid-core';
import { gollyRule, writeRleJob, type Carrier, type Region } from '@gridfall/sporifica';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { saveFile } from '../io/draft';
import type { Output } from '../io/output';
import type { Frame, Picture } from '../io/report';
import { drive } from '../terminal/drive';
import { Failure, LIMIT, toFailure } from '../terminal/failure';
import { printNote } from '../terminal/messages';
import type { Walk } from './walk';

const DEFAULT_FRAMES = 100n;
const CHECK_EVERY_MS = 500;

export function subjectOf(symbols: string | undefined): Picture['subject'] {
  return symbols === '.W#F' ? 'virus' : 'ant';
}

function frameOf(carrier: Carrier, grid: Grid, { top, left, rows, cols }: Region<bigint>): Frame {
  const [row, col] = [carrier.position[0] - top, carrier.position[1] - left];
  if (row < 0n || row >= rows || col < 0n || col >= cols) return { grid };
  return { grid, carrier: { position: [Number(row), Number(col)], heading: carrier.heading } };
}

/** Walks again from the start, and looks at the same region each time. */
function* framesOf(
  walk: Walk,
  region: Region<bigint>,
  count?: number,
): Generator<Frame | Progress> {
  const natural = walk.bursts < DEFAULT_FRAMES ? walk.bursts : DEFAULT_FRAMES - 1n;
  const last = count === undefined ? natural : BigInt(count - 1);
  const carrier = yield* walk.start();
  for (let frame = 0n; frame <= last; frame++) {
    const progress = { done: Number(frame), total: Number(last) + 1, unit: 'frames' };
    const job = walk.advanceTo(carrier, last ? (walk.bursts * frame) / last : walk.bursts);
    while (!job.next().done) yield progress;
    const looking = carrier.windowJob(region);
    let slice = looking.next();
    for (; !slice.done; slice = looking.next()) yield progress;
    yield frameOf(carrier, slice.value, region);
  }
}

/**
 * A plane only grows, so a picture that is too large need not wait for the end of a long walk to be
 * refused. The check may be called after every slice: it acts only when it is due.
 */
export function pictureCheck(
  walk: Walk,
  carriers: readonly Carrier[],
  output: Output,
): () => Promise<void> {
  let due = output.wants('png', 'svg', 'gif') ? 0 : Infinity;
  return async () => {
    if (Date.now() < due) return;
    const { rows, cols } = walk.regionOf(carriers[0]);
    await output.checkPictures([Number(rows), Number(cols)]).catch((error: unknown) => {
      const { message, status } = toFailure(error);
      const hint = ' The plane may grow further; --window crops it.';
      throw new Failure(status === LIMIT && !walk.hasWindow ? message + hint : message, status);
    });
    due = Date.now() + CHECK_EVERY_MS;
  };
}

export function pictureOf(walk: Walk, carrier: Carrier, grid: Grid): Picture {
  const region = walk.regionOf(carrier);
  return {
    subject: subjectOf(carrier.rule.symbols),
    still: () => frameOf(carrier, grid, region),
    frames: (count) => framesOf(walk, region, count),
  };
}

export function patternOf(walk: Walk, carrier: Carrier): Promise<string> {
  return drive('Writing', writeRleJob(carrier, walk.regionOf(carrier)));
}

/** Golly finds a rule that it lacks in the pattern's own folder. A file already there is kept. */
export async function saveRuleFiles(output: Output, carrier: Carrier): Promise<void> {
  for (const target of output.targets.filter(({ format }) => format === 'rle')) {
    const { name, text, shipped } = gollyRule(carrier.rule.name);
    const file = join(dirname(target.file), `${name}.rule`);
    if (shipped || existsSync(file)) continue;
    await saveFile(file, text);
    printNote(`Saved ${file}, which Golly needs for this rule.`);
  }
}
