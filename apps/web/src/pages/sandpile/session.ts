import type { Cells, Grid, Job, Position } from '@gridfall/grid-core';
import { avalanchePlot, Painter, type PictureOptions } from '@gridfall/render';
import type { Avalanche } from '@gridfall/sandpile';
import {
  CHART_OPTIONS,
  cssColors,
  gifFile,
  imageOf,
  pngFile,
  reframe,
  spread,
} from '../../engine/pictures';
import { gridFile } from '../../input/read';
import type { Frame, Moment, SavedFile, Target, Timeline } from '../../player/timeline';
import { union, type Box } from '../../stage/scene';
import { paint } from './paint';
import { Pile, type PileState } from './pile';
import type { Brush, Options, Setup } from './setup';
import { Shower } from './shower';

export interface PileFrame extends Frame {
  readonly box: Box;
  /** On the plane this takes in the stable end too, so that the camera holds still. */
  readonly focus: Box;
  readonly layer: Options['layer'];
  /** The heights or the odometer, as `layer` says. */
  readonly values: Cells;
  readonly live?: Cells;
  readonly image: ImageData;
  readonly colors: string[];
  readonly total: bigint;
  readonly largest: number | bigint;
  readonly unstable: number;
  readonly topplings?: bigint;
  readonly lost?: bigint;
  readonly rain?: { readonly latest?: Avalanche; readonly chart: string };
}

const SINK_PIXEL = [124, 126, 142, 150];
const RIM_PIXEL = [255, 45, 85, 255];

/** An avalanche gets only an outline: filled, a fast rain would be a flashing light. */
function isRim(toppled: Uint8Array, cell: number, cols: number): boolean {
  if (!toppled[cell]) return false;
  const atSide = cell % cols === 0 || cell % cols === cols - 1;
  return atSide || [-cols, -1, 1, cols].some((step) => !toppled[cell + step]);
}

function measure(data: Cells): Pick<PileFrame, 'total' | 'largest' | 'unstable'> {
  let [largest, unstable, sum]: [number | bigint, number, number] = [0, 0, 0];
  for (let index = 0; index < data.length; index++) {
    const value = data[index];
    if (value > largest) largest = value;
    if (value > 3) unstable++;
    sum += Number(value);
  }
  const exact = (): bigint =>
    Array.from<number | bigint, bigint>(data, BigInt).reduce((a, b) => a + b);
  return { largest, unstable, total: Number.isSafeInteger(sum) ? BigInt(sum) : exact() };
}

function layerOf(state: PileState, { layer }: Options): [Grid, PictureOptions] {
  if (layer === 'heights' || !state.odometer) return [state.grid, { subject: 'sandpile' }];
  return [reframe(state.odometer.grid, state.odometer.box, state.box), { subject: 'odometer' }];
}

export class PileSession implements Timeline<PileFrame, Options> {
  private readonly pile: Pile;
  private shower: Shower | undefined;

  static *open(setup: Setup): Job<PileSession> {
    return new PileSession(yield* Pile.open(setup));
  }

  private constructor(pile: Pile) {
    this.pile = pile;
  }

  *frame(target: Target, look: Options, deadline?: number): Job<PileFrame> {
    const { pile } = this;
    const state = yield* this.state(target, look, deadline);
    const { moment, ended, box, topplings, lost } = state;
    const [grid, options] = layerOf(state, look);
    const painter = new Painter(grid, options);
    const isOdometer = options.subject === 'odometer';
    return {
      ...{ moment, ended, box, topplings, lost, notes: pile.notes },
      ...measure(grid.data),
      focus: union(box, pile.settled?.box ?? box),
      layer: isOdometer ? 'odometer' : 'heights',
      values: grid.data,
      live: pile.mask?.data,
      image: this.mark(imageOf(painter, grid), state),
      colors: isOdometer
        ? cssColors(painter, 255).filter((_, at) => at % 23 === 0)
        : cssColors(painter, 5),
      rain: this.shower && {
        latest: this.shower.latest,
        chart: avalanchePlot({ size: this.shower.rain.histogram('size') }, CHART_OPTIONS),
      },
    };
  }

  *result(moment: Moment, look: Options, asText: boolean): Job<SavedFile> {
    const [grid, { subject = 'sandpile' }] = layerOf(yield* this.state(moment, look), look);
    return yield* gridFile(subject, grid, this.pile.form, asText);
  }

  *png(moment: Moment, look: Options): Job<SavedFile> {
    const [grid, options] = layerOf(yield* this.state(moment, look), look);
    return yield* pngFile('sandpile', grid, options);
  }

  /** From the start to the moment on show, or the whole run if that is the start. */
  *gif(moment: Moment, look: Options): Job<SavedFile> {
    const until = yield* this.state(moment || 'end', look);
    const last = until.moment === 'end' ? yield* this.pile.lastStep() : until.moment;
    const box = (yield* this.state(last, look)).box;
    const [final, options] = layerOf(until, look);
    const stateAt = (at: bigint): Job<PileState> => this.state(at, look);
    function* frameAt(at: bigint): Job<Grid> {
      const state = yield* stateAt(at);
      return reframe(layerOf(state, look)[0], state.box, box);
    }
    const largest = options.subject === 'odometer' ? measure(final.data).largest : undefined;
    return yield* gifFile('sandpile', spread(last), frameAt, { ...options, largest });
  }

  *paint(moment: Moment, cells: Position[], brush: Brush): Job<Setup> {
    return paint(this.pile, yield* this.state(moment, { layer: 'heights' }), cells, brush);
  }

  private *state(target: Target, look: Options, deadline?: number): Job<PileState> {
    const { pile } = this;
    const { rain } = pile.setup;
    if (!rain) return yield* pile.state(target, look.layer === 'odometer', deadline);
    const { topology, mask } = pile.options;
    this.shower ??= new Shower(yield* pile.state('end', false), { ...rain, topology, mask });
    return yield* this.shower.state(target, deadline);
  }

  /** Greys the sinks, outlines the latest avalanche, and clears the plane where no sand has been. */
  private mark(image: ImageData, { grid, box, odometer }: PileState): ImageData {
    const { data } = image;
    const live = this.pile.mask?.data;
    const toppled = this.shower?.rain.toppled().data;
    const onPlane = this.pile.setup.domain === 'plane';
    const counts = onPlane && odometer && reframe(odometer.grid, odometer.box, box).data;
    for (let cell = 0; (live ?? toppled ?? counts) && cell < grid.data.length; cell++) {
      if (live && !live[cell]) data.set(SINK_PIXEL, 4 * cell);
      else if (counts && !counts[cell] && !grid.data[cell]) data[4 * cell + 3] = 0;
      else if (toppled && isRim(toppled, cell, box.cols)) data.set(RIM_PIXEL, 4 * cell);
    }
    return image;
  }
}
