/**
 * Toppling without moving sand. A cell has toppled floor((its sand + its neighbours' counts) / 4)
 * times, so the counts alone are raised until that holds everywhere, eight cells an instruction.
 * The sum saturates, which can only hold a count back, so every toppling is a legal one.
 *
 * Near the end the activity is a few thin fronts. The grid is therefore cut into 8×8 tiles, and a
 * tile is visited only when a neighbour has changed.
 */
import {
  across,
  followLinks,
  giveBandBack,
  isWaiting,
  takeBand,
  takeTile,
  tiles,
  TURN,
  wakeIf,
  wakeOwn,
} from './tile-queue';

export { halt, isBusy, mendGhosts, ring, visits } from './tile-queue';

/**
 * A tile is coloured like a chessboard, and the colours take turns, so a front moves two cells a
 * round. Vector k of a colour holds its four cells of row k, then its four of row k + 4. The four
 * red vectors of counts come first, then the black, then the sand in the same order.
 */
const VECTOR: usize = 16;
const BLACK: usize = 64;
const SAND: usize = 128;
const TILE: usize = 256;

/** Vector `own` raised as far as its sand and the vectors around it allow. */
function raise(own: v128, sand: v128, above: v128, below: v128, level: v128, aside: v128): v128 {
  const received = i16x8.add(i16x8.add(above, below), i16x8.add(level, aside));
  return i16x8.max_s(own, i16x8.shr_s(i16x8.add_sat_s(sand, received), 2));
}

/** For cells in even columns, whose other neighbour in the row is one lane back. */
function raiseEven(own: v128, sand: v128, above: v128, level: v128, below: v128): v128 {
  return inline.always(raise(own, sand, above, below, level, i64x2.shl(level, 16)));
}

function raiseOdd(own: v128, sand: v128, above: v128, level: v128, below: v128): v128 {
  return inline.always(raise(own, sand, above, below, level, i64x2.shr_u(level, 16)));
}

/** The sand of cells in even columns, with what the tile on the left has sent. */
function sandEven(at: usize, vector: usize): v128 {
  const sent = i64x2.shr_u(v128.load(at - TILE + (vector ^ BLACK)), 48);
  return i16x8.add_sat_s(v128.load(at + vector, SAND), sent);
}

function sandOdd(at: usize, vector: usize): v128 {
  const sent = i64x2.shl(v128.load(at + TILE + (vector ^ BLACK)), 48);
  return i16x8.add_sat_s(v128.load(at + vector, SAND), sent);
}

/** The second row of one vector, then the first row of another. */
function join(upper: v128, lower: v128): v128 {
  return i64x2.shuffle(upper, lower, 1, 2);
}

/** Stores a vector, and gives the bits that changed. */
function replace(at: usize, counts: v128): v128 {
  const changed = v128.xor(counts, v128.load(at));
  v128.store(at, counts);
  return changed;
}

function either(a: v128, b: v128, c: v128, d: v128): v128 {
  return v128.or(v128.or(a, b), v128.or(c, d));
}

/** Topples one tile, in registers, until it is stable. */
function visit(tile: usize): void {
  const at = tiles + tile * TILE;
  const above = at - across * TILE + 3 * VECTOR;
  const below = at + across * TILE;
  const redSand0 = inline.always(sandEven(at, 0));
  const redSand1 = inline.always(sandOdd(at, VECTOR));
  const redSand2 = inline.always(sandEven(at, 2 * VECTOR));
  const redSand3 = inline.always(sandOdd(at, 3 * VECTOR));
  const blackSand0 = inline.always(sandOdd(at, BLACK));
  const blackSand1 = inline.always(sandEven(at, BLACK + VECTOR));
  const blackSand2 = inline.always(sandOdd(at, BLACK + 2 * VECTOR));
  const blackSand3 = inline.always(sandEven(at, BLACK + 3 * VECTOR));
  let red0 = v128.load(at);
  let red1 = v128.load(at, VECTOR);
  let red2 = v128.load(at, 2 * VECTOR);
  let red3 = v128.load(at, 3 * VECTOR);
  let black0 = v128.load(at, BLACK);
  let black1 = v128.load(at, BLACK + VECTOR);
  let black2 = v128.load(at, BLACK + 2 * VECTOR);
  let black3 = v128.load(at, BLACK + 3 * VECTOR);
  // Counts only rise, so the black cells have changed exactly when their sum has.
  let sum = i16x8.add(i16x8.add(black0, black1), i16x8.add(black2, black3));
  for (;;) {
    const blackAbove = inline.always(join(v128.load(above, BLACK), black3));
    const blackBelow = inline.always(join(black0, v128.load(below, BLACK)));
    red0 = inline.always(raiseEven(red0, redSand0, blackAbove, black0, black1));
    red1 = inline.always(raiseOdd(red1, redSand1, black0, black1, black2));
    red2 = inline.always(raiseEven(red2, redSand2, black1, black2, black3));
    red3 = inline.always(raiseOdd(red3, redSand3, black2, black3, blackBelow));
    const redAbove = inline.always(join(v128.load(above), red3));
    const redBelow = inline.always(join(red0, v128.load(below)));
    black0 = inline.always(raiseOdd(black0, blackSand0, redAbove, red0, red1));
    black1 = inline.always(raiseEven(black1, blackSand1, red0, red1, red2));
    black2 = inline.always(raiseOdd(black2, blackSand2, red1, red2, red3));
    black3 = inline.always(raiseEven(black3, blackSand3, red2, red3, redBelow));
    const before = sum;
    sum = i16x8.add(i16x8.add(black0, black1), i16x8.add(black2, black3));
    if (!v128.any_true(v128.xor(sum, before))) break;
  }
  red0 = inline.always(replace(at, red0));
  red1 = inline.always(replace(at + VECTOR, red1));
  red2 = inline.always(replace(at + 2 * VECTOR, red2));
  red3 = inline.always(replace(at + 3 * VECTOR, red3));
  black0 = inline.always(replace(at + BLACK, black0));
  black1 = inline.always(replace(at + BLACK + VECTOR, black1));
  black2 = inline.always(replace(at + BLACK + 2 * VECTOR, black2));
  black3 = inline.always(replace(at + BLACK + 3 * VECTOR, black3));
  const evenColumns = inline.always(either(red0, black1, red2, black3));
  const oddColumns = inline.always(either(black0, red1, black2, red3));
  if (!v128.any_true(v128.or(evenColumns, oddColumns))) return;
  const top = i64x2.extract_lane(v128.or(red0, black0), 0) !== 0;
  const bottom = i64x2.extract_lane(v128.or(red3, black3), 1) !== 0;
  inline.always(wakeIf(tile - across, <u32>top));
  inline.always(wakeOwn(tile - 1, <u32>v128.any_true(i64x2.shl(evenColumns, 48))));
  inline.always(wakeOwn(tile + 1, <u32>v128.any_true(i64x2.shr_u(oddColumns, 48))));
  inline.always(wakeIf(tile + across, <u32>bottom));
  inline.always(followLinks(tile));
}

/** Takes one turn at a band, and says whether any had work. */
export function turn(thread: usize): bool {
  if (!takeBand(thread)) return false;
  let done = 0;
  for (; done < TURN && isWaiting(); done++) inline.always(visit(inline.always(takeTile())));
  giveBandBack(done);
  return true;
}
