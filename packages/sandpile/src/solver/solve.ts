/** Picks the route to a pile's odometer. The route decides only how long it takes. */
import { within, type Work } from '../work';
import { correct, typicalOf } from './correct';
import { coarserPile, guessFromCoarser, guessUsual, textureOf, type Texture } from './guess';
import { inRuns, type Lattice, type Pile } from './lattice';
import { coarserLattice, resample } from './resample';
import { topple } from './topple';

/** Plain toppling is tried first, for about as long as a guess would take. */
const TRIAL_VISITS = 6;
/** The share of the work that the coarser copies take. */
const COARSER_SHARE = 0.15;

/**
 * How far too high a guess tends to be, in topplings for each cell of width. Measured; a middle row
 * or column leaves a seam in the patterns, which a coarser copy gets wrong.
 */
const MARGINS = { usual: 0.04, even: 0.3, odd: 0.6 };

/** Around a source, a guess overshoots where the coarser one did, by about this many times more. */
const OVERSHOOT_GROWTH = 3;

interface Solved {
  readonly odometer: Float64Array;
  readonly overshoot?: Float64Array;
}

/** Whether a guess has nearly every cell toppling. */
function* coversAll({ lattice, floor }: Pile, guess: Float64Array): Work<boolean> {
  let resting = 0;
  yield* inRuns(lattice, (index, end) => {
    for (; index < end; index++) if (guess[index] < floor) resting++;
  });
  return resting < lattice.length / 200;
}

function* finish(pile: Pile, guess: Float64Array, margin: number): Work<void> {
  const typical = yield* typicalOf(pile, guess);
  const { rows, cols } = pile.lattice;
  const width = Math.min(3 * Math.sqrt(typical), rows.size, cols.wraps ? Infinity : cols.size);
  yield* within(COARSER_SHARE, 1, correct(pile, guess, 4 + margin * width, typical));
}

/** The guess, and the coarser copy's overshoot laid over the same cells. */
function* guessByHalving(
  pile: Pile,
  smaller: Lattice,
  texture: Texture,
): Work<[guess: Float64Array, overshoot?: Float64Array]> {
  const level = texture === 'level';
  const coarse = yield* coarserPile(pile, smaller, texture);
  const { odometer, overshoot } = yield* within(0, COARSER_SHARE, solveFromGuess(coarse, !level));
  const guess = yield* guessFromCoarser(pile, coarse, odometer, level);
  return [guess, overshoot && (yield* resample(overshoot, smaller, pile.lattice, false))];
}

/** With `measured`, it also tells by how much its guess was too high. */
function* solveFromGuess(pile: Pile, measured: boolean): Work<Solved> {
  const { lattice, sinks } = pile;
  const smaller = coarserLattice(lattice);
  const texture = yield* textureOf(pile);
  if (!smaller || texture === 'rough') {
    const odometer = yield* guessUsual(pile);
    if (!smaller || (yield* coversAll(pile, odometer))) {
      yield* finish(pile, odometer, MARGINS.usual);
      return { odometer };
    }
  }
  const [odometer, coarserOvershoot] = yield* guessByHalving(pile, smaller, texture);
  const overshoot = measured ? new Float64Array(lattice.length) : undefined;
  yield* inRuns(lattice, (index, end) => {
    overshoot?.set(odometer.subarray(index, end), index);
    for (; coarserOvershoot && index < end; index++) {
      if (!sinks?.[index]) odometer[index] -= OVERSHOOT_GROWTH * coarserOvershoot[index];
    }
  });
  const odd = (lattice.rows.size | lattice.cols.size) & 1;
  yield* finish(pile, odometer, odd ? MARGINS.odd : MARGINS.even);
  yield* inRuns(lattice, (index, end) => {
    for (; overshoot && index < end; index++) {
      overshoot[index] = Math.max(0, overshoot[index] - odometer[index]);
    }
  });
  return { odometer, overshoot };
}

/** The pile's true odometer. */
export function* solve(pile: Pile): Work<Float64Array> {
  if (pile.floor === 0) {
    const odometer = new Float64Array(pile.lattice.length);
    const trial = topple(pile, odometer, new Uint8Array(odometer.length), TRIAL_VISITS, true);
    if (yield* within(0, 0, trial)) return odometer;
  }
  return (yield* solveFromGuess(pile, false)).odometer;
}
