/**
 * Guesses at the odometer. A pile's final heights look alike at every scale, so those of a coarser
 * copy stand in for them, and Poisson's equation gives the odometer that would leave such heights.
 * Nothing here can change an answer.
 */
import { fill, type Work } from '../work';
import { fillCopies, fillGhosts, gain, inRuns, type Lattice, type Pile } from './lattice';
import { patternOf, withPattern, type Pattern } from './pattern';
import { fitOdometer } from './poisson';
import { resample, SHORTEST_HALVED, spanOf } from './resample';

/** The mean height of a random recurrent pile. */
const USUAL_HEIGHT = 17 / 8;

/**
 * `level`: the same few grains on every cell and no mask, so a coarser copy is a true miniature.
 * `rough`: so uneven from cell to cell that, wherever it topples, the result is all but random.
 * A pattern: one small tile repeated nearly everywhere, which is uneven but far from random.
 */
export type Texture = 'level' | 'rough' | 'mixed' | Pattern;

export function* textureOf(pile: Pile): Work<Texture> {
  const { lattice, sand, sinks } = pile;
  const first = sand[lattice.stride + 1];
  let [unlike, bumps] = [0, 0];
  yield* inRuns(lattice, (index, end) => {
    for (; index < end; index++) {
      if (sand[index] !== first) unlike++;
      if (Math.abs(sand[index - 1] + sand[index + 1] - 2 * sand[index]) > 1) bumps++;
    }
  });
  if (unlike === 0 && first < 16 && !sinks) return 'level';
  const pattern = yield* patternOf(pile);
  if (pattern) return pattern;
  // A thin ring has a usual height of its own.
  const { rows, cols } = lattice;
  const wide = Math.min(rows.size, cols.size) >= SHORTEST_HALVED;
  return wide && bumps > 0.45 * rows.kept * cols.kept ? 'rough' : 'mixed';
}

/** The odometer that would leave the usual height everywhere. It is low wherever sand is short. */
export function* guessUsual(pile: Pile): Work<Float64Array> {
  const odometer = new Float64Array(pile.lattice.length);
  const heights = yield* fill(new Float64Array(odometer.length), USUAL_HEIGHT);
  yield* fitOdometer(pile, heights, odometer);
  return odometer;
}

/** The same sand a cell on a coarser lattice, rounded with no loss, and with every sink kept. */
function* averagedPile(pile: Pile, lattice: Lattice): Work<Pile> {
  const sand = yield* resample(pile.sand, pile.lattice, lattice, true);
  const masked =
    pile.sinks && (yield* resample(new Float64Array(pile.sinks), pile.lattice, lattice, true));
  const sinks = masked && new Uint8Array(lattice.length);
  let carried = 0;
  yield* inRuns(lattice, (index, end) => {
    let carry = carried;
    for (; index < end; index++) {
      carry += sand[index];
      sand[index] = Math.round(carry);
      carry -= sand[index];
      if (sinks && masked[index] > 0.04) sinks[index] = 1;
    }
    carried = carry;
  });
  yield* fillCopies(lattice, sand);
  if (sinks) yield* fillCopies(lattice, sinks);
  return { lattice, sand, sinks, floor: pile.floor };
}

/** The pile at about half the side. A pattern keeps its own size. */
export function* coarserPile(pile: Pile, lattice: Lattice, texture: Texture): Work<Pile> {
  if (typeof texture === 'string') return yield* averagedPile(pile, lattice);
  const rest = yield* averagedPile(yield* withPattern(pile, texture, -1), lattice);
  const coarse = yield* withPattern(rest, texture, 1);
  yield* fillCopies(lattice, coarse.sand);
  return coarse;
}

function* heightsOf({ lattice, sand, sinks }: Pile, odometer: Float64Array): Work<Float64Array> {
  const heights = new Float64Array(lattice.length);
  yield* inRuns(lattice, (index, end) => {
    for (; index < end; index++) {
      const height = sand[index] + gain(odometer, index, lattice.stride);
      heights[index] = sinks?.[index] ? USUAL_HEIGHT : height;
    }
  });
  return heights;
}

/** Scales the odometer of the coarser pile up, and unless `level`, fits it to the finer sand. */
export function* guessFromCoarser(
  pile: Pile,
  coarse: Pile,
  solved: Float64Array,
  level: boolean,
): Work<Float64Array> {
  const { lattice, sinks, floor } = pile;
  const down = spanOf(lattice.rows) / spanOf(coarse.lattice.rows);
  const across = spanOf(lattice.cols) / spanOf(coarse.lattice.cols);
  // An odometer grows with the square of the distance to a sink, also along a thin ring.
  const scale = down === 1 || across === 1 ? (down * across) ** 2 : down * across;
  const odometer = yield* resample(solved, coarse.lattice, lattice, false);
  const resting = new Uint8Array(level ? 0 : lattice.length);
  yield* inRuns(lattice, (index, end) => {
    for (; index < end; index++) {
      odometer[index] = sinks?.[index] ? 0 : Math.round(scale * odometer[index]);
      if (!level && odometer[index] === floor) resting[index] = 1;
    }
  });
  if (level) return odometer;
  fillGhosts(lattice, odometer);
  const heights = yield* heightsOf(coarse, solved);
  yield* fitOdometer(pile, yield* resample(heights, coarse.lattice, lattice, true), odometer);
  // Where the coarser pile lay still, the fit's own noise must not pass for topplings.
  const noise = lattice.rows.size + lattice.cols.size;
  yield* inRuns(lattice, (index, end) => {
    for (; index < end; index++) {
      odometer[index] = Math.max(floor, odometer[index] - noise * resting[index]);
    }
  });
  return odometer;
}
