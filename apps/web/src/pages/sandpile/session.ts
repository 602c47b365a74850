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
  GIF_FRAMES,
} from '../../engine/pictures';
import { gridFile } from '../../input/read';
import type { Frame, Moment, SavedFile, Target, Timeline } from '../../player/timeline';
import { union, type Box } from '../../stage/scene';
import { markCells } from './marks';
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

interface Still {
  readonly grid: Grid;
  readonly box: Box;
  readonly options: PictureOptions;
}

/** The most cells in all the frames of a GIF. */
const FILMED_CELLS = 2 ** 26;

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
      image: markCells(imageOf(painter, grid), pile, state, this.shower?.rain.toppled().data),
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
    const stills = yield* this.film(moment || 'end', look);
    const { box, grid, options } = stills[stills.length - 1];
    function* frameAt(still: Still): Job<Grid> {
      yield { done: 0 };
      return reframe(still.grid, still.box, box);
    }
    const largest = options.subject === 'odometer' ? measure(grid.data).largest : undefined;
    return yield* gifFile('sandpile', stills, frameAt, { ...options, largest });
  }

  *paint(moment: Moment, cells: Position[], brush: Brush): Job<Setup> {
    return paint(this.pile, yield* this.state(moment, { layer: 'heights' }), cells, brush);
  }

  /** The length of the path is not known, so every other still is dropped when they are too many. */
  private *film(until: Moment, look: Options): Job<Still[]> {
    let stills: Still[] = [];
    const total = until === 'end' ? undefined : Number(until);
    for (let at = 0n, stride = 1n; ; at += stride) {
      const job = this.state(until !== 'end' && at > until ? until : at, look);
      let step = job.next();
      for (; !step.done; step = job.next()) yield { done: Number(at), total, unit: 'steps' };
      const { box, ended, moment } = step.value;
      const [grid, options] = layerOf(step.value, look);
      stills.push({ box, grid, options });
      if (ended || moment === until) return stills;
      const room = Math.min(1.4 * GIF_FRAMES, FILMED_CELLS / grid.data.length);
      if (stills.length > room && stills.length % 2 === 1) {
        stills = stills.filter((_, index) => index % 2 === 0);
        stride *= 2n;
      }
    }
  }

  private *state(target: Target, look: Options, deadline?: number): Job<PileState> {
    const { pile } = this;
    const { rain } = pile.setup;
    if (!rain) return yield* pile.state(target, look.layer === 'odometer', deadline);
    const { topology, mask } = pile.options;
    this.shower ??= new Shower(yield* pile.state('end', false), { ...rain, topology, mask });
    return yield* this.shower.state(target, deadline);
  }
}
