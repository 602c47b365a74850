import { checkJob, groupJob, orderJob, verifyJob } from '@gridfall/sandpile';
import { Output } from '../io/output';
import { runWithBar } from '../terminal/run-job';
import { checkReport, groupReport, orderReport, verifyReport } from './answers';
import { readDomain } from './domain';
import { ANSWER_FORMATS, type PileFlags } from './flags';
import { checkStdin, readCells, readPile, readPiles, readPlane } from './piles';
import { readShape, sidesOf } from './shapes';

export async function check(file: string | undefined, flags: PileFlags): Promise<void> {
  const output = new Output(flags, ANSWER_FORMATS);
  const [{ grid }] = await readPiles([file], flags);
  await output.deliver(
    checkReport(
      await runWithBar('Checking', checkJob(grid, await readDomain(flags, sidesOf(grid)))),
    ),
  );
}

export async function order(file: string | undefined, flags: PileFlags): Promise<void> {
  const output = new Output(flags, ANSWER_FORMATS);
  const [{ grid }] = await readPiles([file], flags);
  await output.deliver(
    orderReport(
      await runWithBar('Solving', orderJob(grid, await readDomain(flags, sidesOf(grid)))),
    ),
  );
}

export async function group(text: string | undefined, flags: PileFlags): Promise<void> {
  const [shape, output] = [readShape(text, flags), new Output(flags, ANSWER_FORMATS)];
  await output.deliver(
    groupReport(await runWithBar('Solving', groupJob(shape, await readDomain(flags, shape)))),
  );
}

export async function verify(
  startFile: string,
  resultFile: string,
  odometerFile: string,
  given: PileFlags,
): Promise<void> {
  const output = new Output(given, ANSWER_FORMATS);
  checkStdin([startFile, resultFile, odometerFile], given);
  const flags = await readPlane(given);
  const { infinite, background, pattern: tile, signed, points } = flags;
  const { grid: start } = await readPile(startFile, flags);
  // On the plane, the points' shape is only that of the start.
  const reading = { ...flags, shape: points && infinite ? undefined : flags.shape };
  const { grid: result } = await readCells(resultFile, 'a pile', reading);
  const { grid: odometer } = await readCells(odometerFile, 'an odometer', {
    ...reading,
    signed: false,
    holds: 'odometer',
  });
  const options = {
    ...(await readDomain(flags, sidesOf(start))),
    ...(infinite && { infinite, background, tile }),
    signed,
  };
  await output.deliver(
    verifyReport(await runWithBar('Verifying', verifyJob(start, result, odometer, options))),
  );
}
