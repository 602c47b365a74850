import { boxOf, isGridfallError } from '@gridfall/grid-core';
import type { Form, Grid, GridfallError } from '@gridfall/grid-core';
import type { SeekableRun } from '@gridfall/render';
import { sourceJob, stabilizeJob, stabilizeSteps } from '@gridfall/sandpile';
import type { StabilizeRecord, StabilizeState } from '@gridfall/sandpile';
import { gridChunks, Output } from '../io/output';
import type { Report } from '../io/report';
import { GRID_FORMATS } from '../options';
import { printNote } from '../terminal/messages';
import { runWithBar } from '../terminal/run-job';
import { readDomain } from './domain';
import { STABILIZE_FORMATS, type StabilizeFlags } from './flags';
import { readPiles, withPlaneForPoints } from './piles';

/** The pile's output and the odometer's, both made before the work so that they can refuse early. */
function outputsOf(flags: StabilizeFlags): [pile: Output, odometer: Output] {
  const { odometer, scale, palette } = flags;
  const output = odometer === undefined ? [] : [odometer];
  return [
    new Output(flags, STABILIZE_FORMATS, 'a pile'),
    new Output({ output, scale, palette }, GRID_FORMATS, 'an odometer'),
  ];
}

async function deliver(
  [output, odometerOutput]: [Output, Output],
  { grid, odometer, topplings, lost, origin }: StabilizeRecord,
  flags: StabilizeFlags,
  { json, ...extras }: Partial<Report>,
): Promise<void> {
  // An odometer too large for its format must not cost the pile, so that refusal comes last.
  let refusal: GridfallError | undefined;
  try {
    await odometerOutput.save({ json: {}, grid: odometer, picture: { subject: 'odometer' } });
  } catch (error) {
    if (!isGridfallError(error) || error.code !== 'limit') throw error;
    refusal = error;
  }
  if (flags.stats) printNote(`Topplings: ${topplings}. Grains lost: ${lost}.`);
  await output.deliver({
    json: { grid, topplings, lost, origin: flags.infinite ? origin : undefined, ...json },
    grid,
    ...extras,
  });
  if (refusal) throw refusal;
}

function* stepChunks(states: Iterable<StabilizeState>, form: Form): Generator<string | Uint8Array> {
  for (const { step, grid } of states) {
    if (step > 0) yield '\n';
    yield* gridChunks(grid, form.notation === 'npy' ? undefined : form);
  }
}

function* gridsOf(states: Iterable<StabilizeState>): Generator<Grid> {
  for (const { grid } of states) yield grid;
}

/** A flat list cannot show that the plane has changed its shape. */
function planeForm(form: Form): Form {
  const flat = form.notation === 'json' && form.layout === 'flat';
  return flat ? { notation: 'json', layout: 'shaped' } : form;
}

export async function stabilize(file: string | undefined, given: StabilizeFlags): Promise<void> {
  const flags = withPlaneForPoints(given);
  const outputs = outputsOf(flags);
  const [input] = await readPiles([file], flags);
  const { infinite, background } = flags;
  const options = { ...(await readDomain(flags, input.grid.shape)), infinite, background };
  for (const output of outputs) await output.checkPictures(infinite ? [1, 1] : input.grid.shape);
  const record = await runWithBar('Toppling', stabilizeJob(input.grid, options));
  const form = infinite ? planeForm(input.form) : input.form;
  const states = (): Iterable<StabilizeState> => stabilizeSteps(input.grid, options);
  const { mask } = options;
  const [top, left] = flags.points ? (input.origin ?? [0, 0]) : [0, 0];
  const origin = [top + record.origin[0], left + record.origin[1]] as const;
  await deliver(outputs, { ...record, origin }, flags, {
    form,
    picture: {
      subject: 'sandpile',
      still: { grid: record.grid, mask },
      *run() {
        for (const state of states()) yield { ...state, mask };
      },
    },
    ...(flags.steps && {
      text: () => stepChunks(states(), form),
      json: { steps: gridsOf(states()) },
    }),
  });
}

export async function source(grains: bigint, flags: StabilizeFlags): Promise<void> {
  const outputs = outputsOf(flags);
  const { background = 0 } = flags;
  // No source is narrower than this, so a picture that is far too large is refused at once.
  const side = Math.min(16384, Math.max(1, Math.floor(0.7 * Math.sqrt(Number(grains)))));
  for (const output of outputs) await output.checkPictures([side, side]);
  const record = await runWithBar('Toppling', sourceJob(grains, { background }));
  // The film shows the stable pile as the grains are poured in.
  const run: SeekableRun = {
    last: grains,
    box: boxOf(record.grid.shape, record.origin),
    *frameAt(poured) {
      return {
        ...(poured === grains ? record : yield* sourceJob(poured, { background })),
        background,
      };
    },
  };
  await deliver(
    outputs,
    record,
    { ...flags, infinite: true },
    { picture: { subject: 'sandpile', run } },
  );
}
