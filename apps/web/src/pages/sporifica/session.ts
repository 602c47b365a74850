import { boxOf, growBox, isGridfallError } from '@gridfall/grid-core';
import type { Box, Job, Position } from '@gridfall/grid-core';
import { film, Painter, type FrameInput } from '@gridfall/render';
import { Carrier, countInfectionsJob, findHighwayJob, writeRleJob } from '@gridfall/sporifica';
import type {
  CarrierOptions,
  CarrierRecord,
  Heading,
  HighwayRecord,
  Region,
  Rule,
} from '@gridfall/sporifica';
import { cssColors, gifFile, imageOf, pngFile } from '../../engine/pictures';
import type { Input } from '../../input/input';
import { gridFile, textFile } from '../../input/read';
import type { Frame, Moment, SavedFile, Target, Timeline } from '../../player/timeline';
import { anchorOf, clip, focusOf, fromAnchor, toRegion, type Anchor } from './framing';
import { editMap, inFormOf, readMap, type GivenMap } from './map';
import type { Setup } from './setup';

export interface Look {
  /** What the visitor's own camera needs, from the anchor. */
  readonly visible?: Box;
  /** That much is wanted around the carrier, wherever it has got to. */
  readonly following?: boolean;
}

export interface WalkFrame extends Frame, CarrierRecord {
  readonly rule: Rule;
  /** How the carrier starts. `offset` is from the map's middle, if it is elsewhere. */
  readonly start: { readonly heading: Heading; readonly offset?: Position };
  readonly anchor: Anchor;
  /** These two count from the anchor. The image and the cells lie at `box`. */
  readonly focus: Box;
  readonly box: Box;
  readonly cells: Uint8Array;
  readonly image: ImageData;
  readonly colors: string[];
}

/** A part's answer, or why this map has none. */
export type Answer = bigint | string;

function inView({ visible, following }: Look, { position }: CarrierRecord): Box | undefined {
  if (!visible || !following) return visible;
  const [row, col] = anchorOf(position);
  const [top, left] = [
    Number(position[0] - row) - (visible.rows >> 1),
    Number(position[1] - col) - (visible.cols >> 1),
  ];
  return { ...visible, top, left };
}

export class WalkSession implements Timeline<WalkFrame, Look> {
  private readonly map: GivenMap;
  private readonly options: CarrierOptions;
  private readonly end: bigint;
  private readonly painter: Painter;
  private readonly start: WalkFrame['start'];
  private carrier: Carrier;

  static *open(setup: Setup): Job<WalkSession> {
    const map = yield* readMap(setup);
    const options = { rule: setup.rule, heading: setup.heading };
    return new WalkSession(map, options, BigInt(setup.end), yield* Carrier.startJob(map, options));
  }

  private constructor(map: GivenMap, options: CarrierOptions, end: bigint, carrier: Carrier) {
    [this.map, this.options, this.end, this.carrier] = [map, options, end, carrier];
    const [rows, cols] = map.grid.shape;
    const offset: Position | undefined = map.carrier && [
      map.carrier[0] - (rows >> 1),
      map.carrier[1] - (cols >> 1),
    ];
    this.start = { heading: carrier.heading, offset: offset?.some(Boolean) ? offset : undefined };
    this.painter = new Painter([[0]], { subject: carrier.frame(boxOf([1, 1])).subject });
  }

  *frame(target: Target, look: Look, deadline?: number): Job<WalkFrame> {
    const carrier = yield* this.reach(target, deadline);
    const record = yield* carrier.recordJob();
    const anchor = anchorOf(record.position);
    const focus = focusOf(record, anchor);
    const box = clip(
      fromAnchor(record.bounds, anchor),
      inView(look, record) ?? growBox(focus, focus.rows),
    );
    const grid = yield* carrier.windowJob(toRegion(box, anchor));
    return {
      ...record,
      ...{ anchor, focus, box, rule: carrier.rule, notes: this.map.notes },
      moment: record.bursts,
      ended: record.bursts >= this.end,
      pastEnd: record.bursts > this.end,
      start: this.start,
      cells: grid.data,
      image: imageOf(this.painter, grid),
      colors: cssColors(this.painter, carrier.rule.colors),
    };
  }

  *answer(part: 1 | 2): Job<Answer> {
    try {
      return (yield* countInfectionsJob(this.map, { part, heading: this.options.heading }))
        .infections;
    } catch (error) {
      if (!isGridfallError(error)) throw error;
      return error.reason;
    }
  }

  highway(): Job<HighwayRecord> {
    return findHighwayJob(this.map, this.options);
  }

  *edit(cells: Position[], color: number, start: Position): Job<Input> {
    return yield* editMap(this.map, yield* this.reach(0n), cells, color, start);
  }

  *result(moment: Moment, look: Look, asText: boolean): Job<SavedFile> {
    const { map } = this;
    const region = yield* this.regionToKeep(moment, look);
    const { carrier } = this;
    if (map.isPattern) return textFile('sporifica.rle', yield* writeRleJob(carrier, region));
    if (map.carrier) return textFile('sporifica.txt', carrier.show(region));
    const [grid, form] = inFormOf(map, yield* carrier.windowJob(region), carrier.rule.name);
    return yield* gridFile('sporifica', grid, form, asText);
  }

  *png(moment: Moment, look: Look): Job<SavedFile> {
    const region = yield* this.regionToKeep(moment, look);
    return yield* pngFile('sporifica', yield* this.carrier.frameJob(region));
  }

  /** From the start to the moment on show, or to the end if that is the start. */
  *gif(moment: Moment, look: Look): Job<SavedFile> {
    const region = yield* this.regionToKeep(moment || 'end', look);
    const { bursts, bounds } = this.carrier;
    // Far down a highway the picture holds only the last bursts.
    const isCut = bounds.rows * bounds.cols > BigInt(region.rows) * BigInt(region.cols);
    const span = isCut && bursts > 100_000n ? 3000n : bursts;
    const reach = (at: bigint): Job<Carrier> => this.reach(at + bursts - span);
    function* frameAt(at: bigint): Job<FrameInput> {
      return yield* (yield* reach(at)).frameJob(region);
    }
    return yield* gifFile('sporifica', film({ last: span, frameAt }));
  }

  /** The whole trail, or what is in view if that is too large. */
  private *regionToKeep(moment: Target, look: Look): Job<Region> {
    const record = yield* (yield* this.reach(moment)).recordJob();
    const anchor = anchorOf(record.position);
    const trail = fromAnchor(record.bounds, anchor);
    const whole = clip(trail, trail);
    const fits = whole.rows === trail.rows && whole.cols === trail.cols;
    return toRegion(
      fits ? trail : clip(trail, inView(look, record) ?? focusOf(record, anchor)),
      anchor,
    );
  }

  /** A walk cannot run backwards, so an earlier burst is walked to again. Playing stops at the end. */
  private *reach(target: Target, deadline?: number): Job<Carrier> {
    const until = performance.now() + (deadline ?? Infinity);
    let wanted = typeof target === 'bigint' ? target : this.end;
    if (deadline && this.carrier.bursts < this.end && wanted > this.end) wanted = this.end;
    if (wanted < this.carrier.bursts)
      this.carrier = yield* Carrier.startJob(this.map, this.options);
    for (const progress of this.carrier.advanceJob(wanted - this.carrier.bursts)) {
      if (performance.now() > until) break;
      yield progress;
    }
    return this.carrier;
  }
}
