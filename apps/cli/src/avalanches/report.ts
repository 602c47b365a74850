/** A run of avalanches as a person reads it. `--json` has every digit. */
import type { BatchRecord } from '@gridfall/node';
import type { AvalanchesRecord, Distribution } from '@gridfall/sandpile';
import type { Report } from '../io/report';
import { formatTable } from '../terminal/table';

const MEASURES = ['size', 'area', 'duration'] as const;

function figure(value: number, digits: number): string {
  const plain = value === 0 || (value >= 1e-3 && value < 1e5);
  return plain ? String(Number(value.toPrecision(digits))) : value.toExponential(digits - 1);
}

function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function momentCells({ moments, errors }: Distribution): string[] {
  return moments.map(
    (moment, at) => figure(moment, 5) + (errors ? ` ± ${figure(errors[at], 2)}` : ''),
  );
}

/** The three histograms share their edges, and size reaches furthest. */
function histogramTable(record: AvalanchesRecord): string {
  const { edges, counts } = record.size;
  const rows = counts.map((_, bin) => {
    const [first, last] = [edges[bin], edges[bin + 1] - 1];
    const cells = MEASURES.flatMap((measure) => {
      const count = record[measure].counts.at(bin);
      if (count === undefined) return ['', ''];
      return [String(count), record[measure].densities[bin].toExponential(2)];
    });
    return [first === last ? `${first}` : `${first}-${last}`, ...cells];
  });
  return formatTable([['Bin', ...MEASURES.flatMap((measure) => [measure, 'density'])], ...rows]);
}

function nameRun({ shape, model, seed, at, drops, blocks }: AvalanchesRecord): string {
  const place = `${at ? `at ${at.join(',')} of` : 'on'} ${shape.join('x')}`;
  return `${plural(drops, 'drop')} ${place} in ${plural(blocks, 'block')} (${model}, seed ${seed})`;
}

function describeAvalanches(record: AvalanchesRecord): string {
  const { meanSize, heightShares } = record;
  const shares = heightShares.map((share) => share.toFixed(4)).join(' ');
  const summary = [
    nameRun(record),
    `Mean size: ${figure(meanSize, 5)}`,
    `Shares of heights 0 to ${heightShares.length - 1}: ${shares}\n`,
  ];
  const moments = formatTable([
    ['Moment', '1', '2', '3', '4'],
    ...MEASURES.map((measure) => [measure, ...momentCells(record[measure])]),
  ]);
  return [...summary, moments, histogramTable(record)].join('\n');
}

export function avalanchesReport({ result }: BatchRecord<AvalanchesRecord, unknown>): Report {
  const plot = async (): Promise<string> =>
    (await import('@gridfall/render')).avalanchePlot(result, { title: nameRun(result) });
  return { json: { ...result }, text: () => describeAvalanches(result), files: { svg: plot } };
}
