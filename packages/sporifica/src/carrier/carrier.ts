import { boxContains, boxOf, MAP_SYMBOLS, runJob } from '@gridfall/grid-core';
import type { Grid, Job, Position } from '@gridfall/grid-core';
import { argument, HEADINGS, relay, type Work } from '@gridfall/grid-core/internal';
import { tryLap } from '../highway/proof';
import { CARRIER_KEYS, LIMIT_KEYS, optionsOf, RESTORE_KEYS, walkOptionsOf } from '../option-keys';
import { badOption, readMaxMemory } from '../options';
import type { CarrierOptions, Heading, MapInput, WalkLimits } from '../options';
import { describeRule, type Rule } from '../rule';
import { openStart, startWalker } from '../start';
import { JumpingWalker } from '../walker/jumping-walker';
import type { PlainWalker } from '../walker/plain-walker';
import { inBursts } from '../walker/progress';
import { boundsOf, checkRegion, readRegion, type Region } from './region';
import { checkShown, showGrid } from './show';
import { restoreSnapshot, takeSnapshot, toSaved } from './snapshot';
import type { CarrierSnapshot, SavedCarrier } from './snapshot';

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

export interface CarrierFrame {
  readonly grid: Grid<Uint8Array>;
  /** The carrier's cell in `grid`. It is left out if the carrier is elsewhere. */
  readonly carrier?: { readonly position: Position; readonly heading: Heading };
  readonly subject: 'ant' | 'virus';
}

/**
 * A carrier on its endless plane, to be moved on and looked at in turns. If a job is dropped or
 * fails, the carrier stays whole, at the burst that it had reached.
 *
 * @throws `bad-cell` for a cell that the rule lacks; `bad-rule`; `limit` past the caps on bursts
 * and memory. `restore` throws `bad-file` for a damaged snapshot.
 * @example
 * const ant = Carrier.start(null, { rule: 'RL' });
 * ant.advance(10n ** 18n);
 * const later = Carrier.restore(JSON.stringify(ant));
 */
export class Carrier implements CarrierRecord {
  readonly rule: Rule;
  /** The walker's next period, and the walker's burst when it was tried. */
  private lap: { readonly cells: PlainWalker; readonly from: number } | undefined;
  /** Counts the calls that move the carrier. Each one ends the jobs that began before it. */
  private moves = 0;

  private constructor(private readonly jumper: JumpingWalker) {
    if (!(jumper instanceof JumpingWalker)) badOption('Make a carrier with Carrier.start(map).');
    this.rule = describeRule(jumper.walker.rule);
  }

  static start(map: MapInput | readonly string[], options?: CarrierOptions): Carrier {
    return runJob(Carrier.startJob(map, options));
  }

  static *startJob(map: MapInput | readonly string[], options: CarrierOptions = {}): Job<Carrier> {
    options = walkOptionsOf('Carrier.start', options, CARRIER_KEYS);
    return new Carrier(
      new JumpingWalker(yield* inBursts(startWalker(openStart(map, options)), () => 0)),
    );
  }

  static restore(
    snapshot: CarrierSnapshot | SavedCarrier | string,
    options?: Pick<CarrierOptions, 'maxMemory' | 'strict'>,
  ): Carrier {
    return runJob(Carrier.restoreJob(snapshot, options));
  }

  static *restoreJob(
    snapshot: CarrierSnapshot | SavedCarrier | string,
    options?: Pick<CarrierOptions, 'maxMemory' | 'strict'>,
  ): Job<Carrier> {
    options = optionsOf('Carrier.restore', options, RESTORE_KEYS);
    const work = restoreSnapshot(snapshot, readMaxMemory(options));
    return new Carrier(yield* inBursts(work, () => 0));
  }

  get bursts(): bigint {
    return this.jumper.bursts;
  }

  get infections(): bigint {
    return this.jumper.infections;
  }

  get position(): readonly [row: bigint, col: bigint] {
    const { jumper } = this;
    const { walker, repeat } = jumper;
    return [jumper.total(walker.row, repeat?.drift[0]), jumper.total(walker.col, repeat?.drift[1])];
  }

  get heading(): Heading {
    return HEADINGS[this.jumper.walker.heading];
  }

  get state(): number {
    return this.jumper.walker.state;
  }

  /** The colour of the cell under the carrier, which the next burst will read. */
  get color(): number {
    const { walker } = this.jumper;
    return walker.colorAt(walker.row, walker.col);
  }

  /** Counted afresh on each use, in about a millisecond for each few million cells. */
  get census(): bigint[] {
    return runJob(this.count());
  }

  get bounds(): Region<bigint> {
    return boundsOf(this.jumper, runJob(this.jumpedLap()));
  }

  /** Where the map lies on the plane. */
  get mapBounds(): Region<bigint> {
    return checkRegion(this.jumper.walker.mapBox);
  }

  /** Moves on by any number of bursts, and jumps wherever that is proved exact. */
  advance(bursts: number | bigint, limits?: WalkLimits): void {
    if (bursts === 1 && !limits) {
      // Steppers call this for every burst, and a job would cost more than the burst does.
      this.moves++;
      this.jumper.walker.walk(1);
    } else {
      runJob(this.advanceJob(bursts, limits));
    }
  }

  *advanceJob(bursts: number | bigint, limits?: WalkLimits): Job<void> {
    limits = optionsOf('advance', limits, LIMIT_KEYS);
    const job = this.jumper.advance(argument('bursts', bursts).bigint(), limits);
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
    return yield* this.look(readRegion(this.jumper, lap, checkRegion(region ?? this.bounds)));
  }

  /** A region and the carrier in it, as `@gridfall/render` draws them. The default is `bounds`. */
  frame(region?: Region): CarrierFrame {
    return runJob(this.frameJob(region));
  }

  *frameJob(region?: Region): Job<CarrierFrame> {
    const grid = yield* this.windowJob(region);
    const { top, left } = checkRegion(region ?? this.bounds);
    const position = [Number(this.position[0] - top), Number(this.position[1] - left)] as const;
    const frame = { grid, subject: this.rule.symbols === MAP_SYMBOLS ? 'virus' : 'ant' } as const;
    const isInside = boxContains(boxOf(grid.shape), ...position);
    return isInside ? { ...frame, carrier: { position, heading: this.heading } } : frame;
  }

  /** A region as text, with the carrier in brackets. The default is `bounds`. */
  show(region: Region = this.bounds): string {
    const checked = checkRegion(region);
    checkShown(checked);
    const { grid, carrier } = this.frame(checked);
    return showGrid(grid, this.rule, carrier?.position);
  }

  /** May be taken between the slices of `advanceJob`. */
  snapshot(): CarrierSnapshot {
    return runJob(this.snapshotJob());
  }

  snapshotJob(): Job<CarrierSnapshot> {
    return this.look(takeSnapshot(this.jumper));
  }

  /** What `JSON.stringify` writes: a snapshot with its cells packed. `restore` reads it. */
  toJSON(): SavedCarrier {
    return toSaved(this.snapshot());
  }

  private *count(): Work<bigint[]> {
    const { jumper } = this;
    const counts = yield* jumper.walker.census();
    return counts.map((count, index) => jumper.total(count, jumper.repeat?.census[index]));
  }

  private *jumpedLap(): Work<PlainWalker | undefined> {
    const { walker, repeat, laps } = this.jumper;
    if (!laps || !repeat?.drift.some(Boolean)) return undefined;
    const from = walker.bursts;
    if (this.lap?.from !== from) this.lap = { cells: yield* tryLap(walker, repeat.period), from };
    return this.lap.cells;
  }

  /** A job that reads the plane, which must hold still meanwhile. */
  private *look<Result>(work: Work<Result>): Job<Result> {
    const { bursts } = this;
    return yield* this.guard(
      inBursts(work, () => 0),
      bursts,
    );
  }

  private *guard<Result>(job: Job<Result>, bursts?: bigint): Job<Result> {
    const { moves } = this;
    const checkUnmoved = (): void => {
      if (this.moves === moves && (bursts === undefined || bursts === this.bursts)) return;
      badOption('The carrier was moved while this job was running. Start the job again.');
    };
    return yield* relay(job, function* (progress) {
      yield progress;
      checkUnmoved();
    });
  }
}
