import { findHighwayJob, type HighwayRecord } from '@gridfall/sporifica';
import { Output } from '../io/output';
import { runWithBar } from '../terminal/run-job';
import { HIGHWAY_FORMATS, type HighwayFlags } from './flags';
import { carrierOptions, explained, noteWeakenedCells, readMapFile } from './map-file';

function describe(record: HighwayRecord): string {
  if (!record.found) return `No highway or cycle was found in ${record.bursts} bursts.\n`;
  const { kind, onset, period, drift, position, infections, census } = record;
  const changes = census.flatMap((cells, index) =>
    cells ? [`${cells > 0 ? '+' : ''}${cells} of colour ${index + 1}`] : [],
  );
  const lines = [
    kind === 'cycle' ? 'Found a closed cycle.' : 'Found a highway.',
    `Onset:      burst ${onset}, at row ${position[0]}, column ${position[1]}`,
    `Period:     ${period}`,
    `Drift:      rows ${drift[0]}, columns ${drift[1]}`,
    `Infections: ${infections} a period`,
    `Cells left: ${changes.join(', ') || 'none'}`,
  ];
  return `${lines.join('\n')}\n`;
}

export async function highway(name: string | undefined, flags: HighwayFlags): Promise<void> {
  const output = new Output(flags, HIGHWAY_FORMATS);
  const file = await readMapFile(name, flags);
  if (flags.part === 2) noteWeakenedCells(file);
  const job = findHighwayJob(file.map, { ...carrierOptions(flags), bursts: flags.bursts });
  const record = await runWithBar('Searching', explained(job, file, '--max-memory'));
  await output.deliver({ json: { ...record }, text: () => describe(record) });
}
