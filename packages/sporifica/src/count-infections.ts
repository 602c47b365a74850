import { runJob, type Job, type Stepper } from '@gridfall/grid-core';
import { Carrier, type CarrierRecord } from './carrier';
import { Journey } from './journey';
import { badOption, checkBursts } from './options';
import type { CarrierOptions, MapInput, WalkLimits } from './options';
import { launch, openStart } from './start';
import { finish } from './walker/walker';

export interface CountInfectionsOptions extends CarrierOptions, WalkLimits {
  /** 10,000,000 for part 2, and otherwise 10,000. */
  readonly bursts?: number | bigint;
}

/** The carrier just after a burst. */
export interface CountInfectionsStep extends Omit<CarrierRecord, 'census' | 'bounds'> {
  /** The colour that this burst read. */
  readonly read: number;
}

function burstsOf({ bursts, part }: CountInfectionsOptions): bigint {
  return checkBursts(bursts ?? (part === 2 ? 1e7 : 1e4));
}

/** The number of bursts that infect a cell. It is a bigint when `bursts` is one. */
export function countInfections(
  map: MapInput,
  options: CountInfectionsOptions & { readonly bursts: bigint },
): bigint;
export function countInfections(
  map: MapInput,
  options?: CountInfectionsOptions & { readonly bursts?: number },
): number;
export function countInfections(map: MapInput, options?: CountInfectionsOptions): number | bigint;
export function countInfections(
  map: MapInput,
  options: CountInfectionsOptions = {},
): number | bigint {
  const journey = new Journey(finish(launch(openStart(map, options))));
  runJob(journey.advance(burstsOf(options), options));
  journey.walker.release();
  return typeof options.bursts === 'bigint' ? journey.infections : Number(journey.infections);
}

/** Where the carrier ends, and what it leaves. */
export function countInfectionsRecord(
  map: MapInput,
  options?: CountInfectionsOptions,
): CarrierRecord {
  return runJob(countInfectionsJob(map, options));
}

export function* countInfectionsJob(
  map: MapInput,
  options: CountInfectionsOptions = {},
): Job<CarrierRecord> {
  const carrier = yield* Carrier.startJob(map, options);
  let progress = { done: 0 };
  for (progress of carrier.advanceJob(burstsOf(options), options)) yield progress;
  const recording = carrier.recordJob();
  for (;;) {
    const step = recording.next();
    if (step.done) return step.value;
    yield progress;
  }
}

/** The carrier after each burst, or after every `every`th burst and the last. */
export function* countInfectionsSteps(
  map: MapInput,
  options: CountInfectionsOptions & { readonly every?: number | bigint } = {},
): Stepper<CountInfectionsStep> {
  const carrier = Carrier.start(map, options);
  const every = checkBursts(options.every ?? 1) || badOption('Steps are at least 1 burst apart.');
  for (let rest = burstsOf(options); rest > 0n; rest -= every) {
    if (every > 1n) carrier.advance((rest < every ? rest : every) - 1n, options);
    const read = carrier.color;
    carrier.advance(1);
    const { bursts, infections, position, heading, state } = carrier;
    yield { bursts, infections, position, heading, state, read };
  }
}
