import { gollyRule, type Carrier, type CarrierRecord } from '@gridfall/sporifica';
import { resolve } from 'node:path';
import type { Chunks } from '../io/chunks';
import { jsonChunks } from '../io/json';
import { Output } from '../io/output';
import type { Report } from '../io/report';
import { print } from '../io/stdout';
import { drive } from '../terminal/drive';
import { Failure } from '../terminal/failure';
import { printNote } from '../terminal/messages';
import { RUN_FORMATS, type RunFlags } from './flags';
import { noteWeakenedCells, readMapFile, type MapFile } from './map-file';
import { patternOf, pictureCheck, pictureOf, saveRuleFiles } from './plane';
import { stepLines, withSteps } from './steps';
import { Walk } from './walk';

/** The formats that hold one walk's plane, or its steps. */
const PLANE_FORMATS = ['csv', 'tsv', 'npy', 'rle', 'png', 'svg', 'gif'] as const;

function checkFlags({ every, checkpoint, output }: RunFlags): void {
  if (every === 0n) throw new Failure('--every must be 1 or more.');
  if (checkpoint && output?.some((file) => resolve(file) === resolve(checkpoint))) {
    throw new Failure(`${checkpoint} is both the checkpoint and an output. Name two files.`);
  }
}

function planWalks(file: MapFile, flags: RunFlags, output: Output): Walk[] {
  if (flags.part ?? flags.rule ?? file.map?.rule) return [new Walk(file, flags, flags.part)];
  const first = new Walk(file, flags, 1);
  if (!flags.steps && !flags.every && !output.wants(...PLANE_FORMATS)) {
    return [first, new Walk(file, flags, 2)];
  }
  printNote('This is part 1. Add --part 2 for the other.');
  return [first];
}

async function walkAll(walks: Walk[], flags: RunFlags, output: Output): Promise<Carrier[]> {
  const carriers: Carrier[] = [];
  for (const walk of walks) carriers.push(await drive('Starting', walk.start()));
  // What cannot be saved is refused before the walk.
  if (output.wants('rle')) gollyRule(carriers[0].rule.name);
  const checkPictures = pictureCheck(walks[0], carriers, output);
  await checkPictures();
  const checkpoint = flags.checkpoint
    ? await (await import('./run-checkpoint')).resume(flags.checkpoint, walks, carriers)
    : undefined;
  for (const [index, walk] of walks.entries()) {
    await drive('Walking', walk.advanceTo(carriers[index], walk.bursts), () => {
      checkpoint?.tick();
      return checkPictures();
    });
  }
  checkpoint?.finish();
  return carriers;
}

function summaryOf(
  { bursts, position, heading, state, census }: CarrierRecord,
  states: number,
): string {
  const lines = [
    `Bursts:   ${bursts}`,
    `Position: row ${position[0]}, column ${position[1]}`,
    `Heading:  ${heading}`,
    ...(states > 1 ? [`State:    ${state}`] : []),
    `Census:   ${census.join(' ') || 'all clean'}`,
  ];
  return `${lines.join('\n')}\n`;
}

function* textOf(walks: Walk[], carriers: Carrier[], show: boolean): ReturnType<typeof stepLines> {
  for (const [index, walk] of walks.entries()) {
    const carrier = carriers[index];
    if (show) yield carrier.show(walk.regionOf(carrier));
    if (!walk.part) yield summaryOf(yield* carrier.recordJob(), carrier.rule.states);
    else yield `${walks.length > 1 ? `Part ${walk.part}: ` : ''}${carrier.infections}\n`;
  }
}

async function jsonOf(walk: Walk, carrier: Carrier, show: boolean): Promise<Report['json']> {
  const record = await drive('Counting', carrier.recordJob());
  const { bursts, position, heading, state, census, infections, bounds } = record;
  const region = walk.regionOf(carrier);
  return {
    rule: carrier.rule.name,
    bursts,
    row: position[0],
    col: position[1],
    heading,
    state,
    census,
    infections: walk.part && infections,
    bounds,
    origin: show ? [region.top, region.left] : undefined,
    grid: show ? await drive('Reading the plane', carrier.windowJob(region)) : undefined,
  };
}

export async function run(name: string | undefined, flags: RunFlags): Promise<void> {
  checkFlags(flags);
  const output = new Output(flags, RUN_FORMATS);
  const walks = planWalks(await readMapFile(name, flags), flags, output);
  const [walk] = walks;
  if (walks.some(({ part }) => part === 2)) noteWeakenedCells(walk.file);
  const every = flags.every ?? (flags.steps ? 1n : undefined);
  const saving = output.targets.length > 0;
  const show = flags.show ?? (flags.window !== undefined && (flags.json ?? !saving));
  if (every && !flags.json && !saving) return print(stepLines(walk, every, show));

  const carriers = await walkAll(walks, flags, output);
  const [carrier] = carriers;
  const parts = [];
  if (flags.json ?? output.wants('json')) {
    const withGrid = show || flags.window !== undefined;
    for (const [index, part] of walks.entries())
      parts.push(await jsonOf(part, carriers[index], withGrid));
  }
  const json = parts.length === 1 ? parts[0] : { parts };
  const jsonText = (): Chunks => (every ? withSteps(json, walk, every) : jsonChunks(json));
  const needsGrid = output.wants(...PLANE_FORMATS.filter((format) => !every || format !== 'csv'));
  const region = needsGrid ? walk.regionOf(carrier) : undefined;
  const grid = region && (await drive('Reading the plane', carrier.windowJob(region)));
  const files: Report['files'] = {
    json: jsonText,
    rle: () => patternOf(walk, carrier),
    txt: () =>
      walks.length > 1 ? textOf(walks, carriers, show) : carrier.show(walk.regionOf(carrier)),
    csv: every ? () => stepLines(walk, every) : undefined,
  };
  await output.save({ json, grid, files, picture: grid && pictureOf(walk, carrier, grid) });
  await saveRuleFiles(output, carrier);
  if (flags.json) await print(jsonText());
  else if (every && !output.wants('csv', 'json')) await print(stepLines(walk, every, show));
  else await print(textOf(walks, carriers, show));
}
