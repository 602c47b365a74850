/** Picks the route to a pile's odometer. The route decides only how long it takes. */
import { within, type Work } from '../work';
import { correct, typicalOf } from './correct';
import { coarserPile, guessFromCoarser, guessUsual, textureOf } from './guess';
import { inRuns, type Lattice, type Pile } from './lattice';
import { coarserLattice } from './resample';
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

/** Whether a guess has nearly every cell toppling. */
function* coversAll({ lattice, floor }: Pile, guess: Float64Array): Work<boolean> {
  let resting = 0;
  yield* inRuns(lattice, (index, end) => {
    for (; index < end; index++) if (guess[index] < floor) resting++;
  });
  return resting < lattice.length / 200;
}

function* finish(pile: Pile, guess: Float64Array, margin: number): Work<Float64Array> {
  const typical = yield* typicalOf(pile, guess);
  const { rows, cols } = pile.lattice;
  const width = Math.min(3 * Math.sqrt(typical), rows.size, cols.wraps ? Infinity : cols.size);
  yield* within(COARSER_SHARE, 1, correct(pile, guess, 4 + margin * width, typical));
  return guess;
}

function* guessByHalving(pile: Pile, smaller: Lattice, level: boolean): Work<Float64Array> {
  const coarse = yield* coarserPile(pile, smaller);
  const solved = yield* within(0, COARSER_SHARE, solveFromGuess(coarse));
  return yield* guessFromCoarser(pile, coarse, solved, level);
}

function* solveFromGuess(pile: Pile): Work<Float64Array> {
  const smaller = coarserLattice(pile.lattice);
  const texture = yield* textureOf(pile);
  if (!smaller || texture === 'rough') {
    const usual = yield* guessUsual(pile);
    if (!smaller || (yield* coversAll(pile, usual)))
      return yield* finish(pile, usual, MARGINS.usual);
  }
  const guess = yield* guessByHalving(pile, smaller, texture === 'level');
  const odd = (pile.lattice.rows.size | pile.lattice.cols.size) & 1;
  return yield* finish(pile, guess, odd ? MARGINS.odd : MARGINS.even);
}

/** The pile's true odometer. */
export function* solve(pile: Pile): Work<Float64Array> {
  if (pile.floor === 0) {
    const odometer = new Float64Array(pile.lattice.length);
    const trial = topple(pile, odometer, new Uint8Array(odometer.length), TRIAL_VISITS, true);
    if (yield* within(0, 0, trial)) return odometer;
  }
  return yield* solveFromGuess(pile);
}
