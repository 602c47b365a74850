/** What `run` says of a walk, as text and as JSON. */
import { Carrier, type CarrierRecord } from '@gridfall/sporifica';
import type { Report } from '../io/report';
import { runWithBar } from '../terminal/run-job';
import type { StepText } from './steps';
import { Walk } from './walk';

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

export function* textOf(walks: Walk[], carriers: Carrier[], show: boolean): StepText {
  for (const [index, walk] of walks.entries()) {
    const carrier = carriers[index];
    if (show) yield carrier.show(walk.regionOf(carrier));
    if (!walk.part) yield summaryOf(yield* carrier.recordJob(), carrier.rule.states);
    else yield `${walks.length > 1 ? `Part ${walk.part}: ` : ''}${carrier.infections}\n`;
  }
}

export async function jsonOf(walk: Walk, carrier: Carrier, show: boolean): Promise<Report['json']> {
  const record = await runWithBar('Counting', carrier.recordJob());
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
    grid: show ? await runWithBar('Reading the plane', carrier.windowJob(region)) : undefined,
  };
}
