import { runJob, type Grid, type Job } from '@gridfall/grid-core';
import { tryLap } from './highway/proof';
import { Journey, report } from './journey';
import { badOption, checkBursts, checkMaxMemory, HEADINGS } from './options';
import type { CarrierOptions, Heading, MapInput, WalkLimits } from './options';
import { boundsOf, checkRegion, readRegion, regionOf, type Region } from './region';
import { describeRule, type Rule } from './rule';
import { checkShown, showGrid } from './show';
import { restoreSnapshot, takeSnapshot, type CarrierSnapshot } from './snapshot';
import { launch, openStart } from './start';
import type { PlainWalker } from './walker/plain-walker';
import { finish, type Task } from './walker/walker';

export interface CarrierRecord {
  readonly bursts: bigint;
  /** The bursts that turned a cell into `#`, which is colour 2 in part 2 and otherwise colour 1. */
  readonly infections: bigint;
  /** From the start cell. */
  readonly position: readonly [row: bigint, col: bigint];
  readonly heading: Heading;
  /** A turmite's state. Always 0 under a turn string. */
  readonly state: number;
  /** The cells of colour 1, 2, and so on. */
  readonly census: bigint[];
  /** The smallest region that holds the map and every cell that the carrier has stood on. */
  readonly bounds: Region<bigint>;
}

/**
 * A carrier on its endless plane, to be moved on and looked at in turns.
 * If a job is dropped or fails, the carrier stays whole, at the burst that it had reached.
 */
export class Carrier implements CarrierRecord {
  readonly rule: Rule;
  /** The walker's next period, and the walker's burst when it was tried. */
  private lap: { readonly cells: PlainWalker; readonly from: number } | undefined;
  /** Counts the calls that move the carrier. Each one ends the jobs that began before it. */
  private moves = 0;

  private constructor(private readonly journey: Journey) {
    this.rule = describeRule(journey.walker.rule);
  }

  static start(map: MapInput, options?: CarrierOptions): Carrier {
    return runJob(Carrier.startJob(map, options));
  }

  static *startJob(map: MapInput, options: CarrierOptions = {}): Job<Carrier> {
    return new Carrier(new Journey(yield* report(launch(openStart(map, options)), () => 0)));
  }

  static restore(snapshot: CarrierSnapshot, options?: Pick<CarrierOptions, 'maxMemory'>): Carrier {
    return runJob(Carrier.restoreJob(snapshot, options));
  }

  static *restoreJob(
    snapshot: CarrierSnapshot,
    options?: Pick<CarrierOptions, 'maxMemory'>,
  ): Job<Carrier> {
    const task = restoreSnapshot(snapshot, checkMaxMemory(options?.maxMemory));
    return new Carrier(yield* report(task, () => 0));
  }

  get bursts(): bigint {
    return this.journey.bursts;
  }

  get infections(): bigint {
    return this.journey.infections;
  }

  get position(): readonly [row: bigint, col: bigint] {
    const { journey } = this;
    const { walker, repeat } = journey;
    return [
      journey.total(walker.row, repeat?.drift[0]),
      journey.total(walker.col, repeat?.drift[1]),
    ];
  }

  get heading(): Heading {
    return HEADINGS[this.journey.walker.heading];
  }

  get state(): number {
    return this.journey.walker.state;
  }

  /** The colour of the cell under the carrier, which the next burst will read. */
  get color(): number {
    const { walker } = this.journey;
    return walker.colorAt(walker.row, walker.col);
  }

  /** Counted afresh on each use, in about a millisecond for each few million cells. */
  get census(): bigint[] {
    return finish(this.count());
  }

  get bounds(): Region<bigint> {
    return boundsOf(this.journey, finish(this.jumpedLap()));
  }

  /** Where the map lies on the plane. */
  get mapBounds(): Region<bigint> {
    return regionOf(this.journey.walker.mapBox);
  }

  /** Moves on by any number of bursts, and jumps wherever that is proved exact. */
  advance(bursts: number | bigint, limits?: WalkLimits): void {
    if (bursts === 1 && !limits) {
      // Steppers call this for every burst, and a job would cost more than the burst does.
      this.moves++;
      this.journey.walker.walk(1);
    } else {
      runJob(this.advanceJob(bursts, limits));
    }
  }

  *advanceJob(bursts: number | bigint, limits?: WalkLimits): Job<void> {
    const job = this.journey.advance(checkBursts(bursts), limits ?? {});
    this.moves++;
    yield* this.guard(job);
  }

  record(): CarrierRecord {
    return runJob(this.recordJob());
  }

  *recordJob(): Job<CarrierRecord> {
    yield* this.look(this.jumpedLap());
    const census = yield* this.look(this.count());
    const { bursts, infections, position, heading, state, bounds } = this;
    return { bursts, infections, position, heading, state, census, bounds };
  }

  /** The colours in any region of up to 2^28 cells. The default is `bounds`. */
  window(region?: Region): Grid<Uint8Array> {
    return runJob(this.windowJob(region));
  }

  *windowJob(region?: Region): Job<Grid<Uint8Array>> {
    const lap = yield* this.look(this.jumpedLap());
    return yield* this.look(readRegion(this.journey, lap, checkRegion(region ?? this.bounds)));
  }

  /** A region as text, with the carrier in brackets. The default is `bounds`. */
  show(region: Region = this.bounds): string {
    const checked = checkRegion(region);
    checkShown(checked);
    const [row, col] = this.position;
    const grid = this.window(checked);
    return showGrid(grid, this.rule, Number(row - checked.top), Number(col - checked.left));
  }

  /** May be taken between the slices of `advanceJob`. */
  snapshot(): CarrierSnapshot {
    return runJob(this.snapshotJob());
  }

  snapshotJob(): Job<CarrierSnapshot> {
    return this.look(takeSnapshot(this.journey));
  }

  private *count(): Task<bigint[]> {
    const { journey } = this;
    const counts = yield* journey.walker.census();
    return counts.map((count, index) => journey.total(count, journey.repeat?.census[index]));
  }

  private *jumpedLap(): Task<PlainWalker | undefined> {
    const { walker, repeat, laps } = this.journey;
    if (!laps || !repeat?.drift.some(Boolean)) return undefined;
    const from = walker.bursts;
    if (this.lap?.from !== from) this.lap = { cells: yield* tryLap(walker, repeat.period), from };
    return this.lap.cells;
  }

  /** A job that reads the plane, which must hold still meanwhile. */
  private *look<Result>(task: Task<Result>): Job<Result> {
    const { bursts } = this;
    return yield* this.guard(
      report(task, () => 0),
      bursts,
    );
  }

  private *guard<Result>(job: Job<Result>, bursts?: bigint): Job<Result> {
    const { moves } = this;
    while (this.moves === moves && (bursts === undefined || bursts === this.bursts)) {
      const step = job.next();
      if (step.done) return step.value;
      yield step.value;
    }
    return badOption('The carrier was moved while this job was running. Start the job again.');
  }
}
