/**
 * `topple.ts` for any table of neighbours. A tile is 8×8 cells of one layer: eight vectors of counts, a
 * row each, and then eight of sand. Every lattice has a neighbour on the left and on the right. Masks
 * say which of the others a cell has, so the loop has no branch on the lattice.
 */
import { SCRATCH, TABLE } from './tile-header';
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

const ROW: usize = 16;
const SAND: usize = 128;
const TILE: usize = 256;
/** Counts stop here, where eight still add up in 16 bits, and the division below is exact. */
const LARGEST_COUNT: i16 = 2700;

// The table, as vectors that `tile-memory.ts` writes.
/** All ones if the lattice has the neighbours up left and down right, or up right and down left. */
const FALLING: usize = TABLE;
const RISING: usize = TABLE + 16;
/** The lanes of an even row that have a neighbour above, and below. An odd row has them the other way round. */
const ABOVE: usize = TABLE + 32;
const BELOW: usize = TABLE + 48;
/** 2^15 / degree. Multiplying by it rounds to the nearest, so `BIAS` comes off first to round down. */
const FACTOR: usize = TABLE + 64;
const BIAS: usize = TABLE + 80;
/** One word: the tiles from a layer to the next, or 0 on a plane. */
const LAYER: usize = TABLE + 96;

/** This thread's copy of the counts, between two rows of zeros. After it lies the sand, with all that other tiles have sent. */
let counts: usize = 0;
const GIVEN: usize = 256;

/** Each lane of `row` takes the one on its left, and the first takes the last of `before`. */
function fromLeft(before: v128, row: v128): v128 {
  return v128.shuffle<i16>(before, row, 7, 8, 9, 10, 11, 12, 13, 14);
}

function fromRight(row: v128, after: v128): v128 {
  return v128.shuffle<i16>(row, after, 1, 2, 3, 4, 5, 6, 7, 8);
}

/** What three rows send sideways, where the masks say if the upper and the lower one do. */
function sideways(above: v128, level: v128, below: v128, upper: v128, lower: v128): v128 {
  return i16x8.add(level, i16x8.add(v128.and(above, upper), v128.and(below, lower)));
}

/** What a row gets from three rows of its own tile's columns. */
function received(
  above: v128,
  level: v128,
  below: v128,
  up: v128,
  down: v128,
  falling: v128,
  rising: v128,
): v128 {
  const zero = i16x8.splat(0);
  const left = fromLeft(zero, inline.always(sideways(above, level, below, falling, rising)));
  const right = fromRight(inline.always(sideways(above, level, below, rising, falling)), zero);
  return i16x8.add(inline.always(sideways(above, left, below, up, down)), right);
}

/** Copies the tile's counts, and adds to its sand what the tiles around it have sent. */
function gather(at: usize, layer: usize): void {
  const zero = i16x8.splat(0);
  const falling = v128.load(FALLING);
  const rising = v128.load(RISING);
  const top = at - across * TILE + 7 * ROW;
  const bottom = at + across * TILE;
  for (let row: usize = 0; row < SAND; row += ROW) {
    const own = at + row;
    const above = select(top, own - ROW, row === 0);
    const below = select(bottom, own + ROW, row === 7 * ROW);
    const left = inline.always(
      sideways(
        v128.load(above - TILE),
        v128.load(own - TILE),
        v128.load(below - TILE),
        falling,
        rising,
      ),
    );
    const right = inline.always(
      sideways(
        v128.load(above, TILE),
        v128.load(own, TILE),
        v128.load(below, TILE),
        rising,
        falling,
      ),
    );
    let sent = i16x8.add(fromLeft(left, zero), fromRight(zero, right));
    if (layer) sent = i16x8.add(sent, i16x8.add(v128.load(own - layer), v128.load(own + layer)));
    const sand = i16x8.sub_sat_s(v128.load(own, SAND), v128.load(BIAS));
    v128.store(counts + row, i16x8.add_sat_s(sand, sent), GIVEN);
    v128.store(counts + row, v128.load(own));
  }
  const lanes = v128.load(ABOVE);
  const down = inline.always(received(v128.load(top), zero, zero, lanes, zero, falling, rising));
  const up = inline.always(received(zero, zero, v128.load(bottom), zero, lanes, falling, rising));
  v128.store(counts + GIVEN, i16x8.add_sat_s(v128.load(counts + GIVEN), down));
  v128.store(counts + GIVEN + 7 * ROW, i16x8.add_sat_s(v128.load(counts + GIVEN + 7 * ROW), up));
}

/** Raises one row's counts as far as its sand allows, and gives the bits that changed. */
function raise(
  row: usize,
  up: v128,
  down: v128,
  falling: v128,
  rising: v128,
  factor: v128,
  most: v128,
): v128 {
  const own = v128.load(row);
  const sent = inline.always(
    received(v128.load(row - ROW), own, v128.load(row + ROW), up, down, falling, rising),
  );
  const allowed = i16x8.q15mulr_sat_s(i16x8.add_sat_s(v128.load(row, GIVEN), sent), factor);
  const raised = i16x8.max_s(own, i16x8.min_s(allowed, most));
  v128.store(row, raised);
  return v128.xor(raised, own);
}

/** Even rows and odd rows take turns, so that four at a time do not wait for each other. */
function raiseFour(
  first: usize,
  up: v128,
  down: v128,
  falling: v128,
  rising: v128,
  factor: v128,
  most: v128,
): v128 {
  const a = inline.always(raise(first, up, down, falling, rising, factor, most));
  const b = inline.always(raise(first + 2 * ROW, up, down, falling, rising, factor, most));
  const c = inline.always(raise(first + 4 * ROW, up, down, falling, rising, factor, most));
  const d = inline.always(raise(first + 6 * ROW, up, down, falling, rising, factor, most));
  return v128.or(v128.or(a, b), v128.or(c, d));
}

/** Two bits for each lane that is not zero. */
function lanesOf(bits: v128): u32 {
  return i8x16.bitmask(i16x8.eq(bits, i16x8.splat(0))) ^ 0xffff;
}

/** Topples one tile until it is stable. */
function visit(tile: usize): void {
  const at = tiles + tile * TILE;
  const layer = <usize>load<u32>(LAYER);
  inline.always(gather(at, layer * TILE));
  const above = v128.load(ABOVE);
  const below = v128.load(BELOW);
  const falling = v128.load(FALLING);
  const rising = v128.load(RISING);
  const factor = v128.load(FACTOR);
  const most = i16x8.splat(LARGEST_COUNT);
  const first = counts;
  let changed = i16x8.splat(0);
  for (;;) {
    const even = inline.always(raiseFour(first, above, below, falling, rising, factor, most));
    const round = v128.or(
      even,
      inline.always(raiseFour(first + ROW, below, above, falling, rising, factor, most)),
    );
    if (!v128.any_true(round)) break;
    changed = v128.or(changed, round);
  }
  const lanes = lanesOf(changed);
  if (!lanes) return;

  const top = lanesOf(v128.xor(v128.load(counts), v128.load(at)));
  const bottom = lanesOf(v128.xor(v128.load(counts + 7 * ROW), v128.load(at, 7 * ROW)));
  for (let row: usize = 0; row < SAND; row += ROW) v128.store(at + row, v128.load(counts + row));
  inline.always(wakeIf(tile - across, u32(top !== 0)));
  inline.always(wakeOwn(tile - 1, lanes & 1));
  inline.always(wakeOwn(tile + 1, lanes >> 15));
  inline.always(wakeIf(tile + across, u32(bottom !== 0)));
  if (load<u8>(FALLING)) {
    inline.always(wakeIf(tile - across - 1, top & 1));
    inline.always(wakeIf(tile + across + 1, bottom >> 15));
  }
  if (load<u8>(RISING)) {
    inline.always(wakeIf(tile - across + 1, top >> 15));
    inline.always(wakeIf(tile + across - 1, bottom & 1));
  }
  if (layer) {
    inline.always(wakeIf(tile - layer, 1));
    inline.always(wakeIf(tile + layer, 1));
  }
  inline.always(followLinks(tile));
}

/** Takes one turn at a band, and says whether any had work. */
export function turn(thread: usize): bool {
  if (!takeBand(thread)) return false;
  counts = SCRATCH + 512 * thread + ROW;
  let done = 0;
  for (; done < TURN && isWaiting(); done++) inline.always(visit(inline.always(takeTile())));
  giveBandBack(done);
  return true;
}
