/**
 * Colour the grid like a chessboard. In an avalanche from one grain, only black cells topple on
 * even steps and only white ones on odd steps, and no cell that topples gains a grain in that step.
 * So the 128 cells of one colour in a 16×16 tile fit in one vector for each bit of their heights,
 * and three full adders take them all through a parallel step. The carry out is who topples.
 *
 * Such half tiles wait in one first-in, first-out queue. Each posts its topplings to the inboxes of
 * the five half tiles that they can reach, and queues those that got any, without a branch. A
 * step ends where the colour changes in the queue. `tile-pile.ts` lays the memory out.
 */

// A half tile. In each vector a byte is a row, and bit j is column 2j or 2j+1.
const LOW = 0;
const HIGH = 16;
const LIVE = 32;
/** The cells that have toppled in drop number `STAMP`. */
const SEEN = 48;
const FROM_SELF = 64;
const FROM_LEFT = 80;
const FROM_RIGHT = 96;
const STAMP = 112;
const FROM_ABOVE = 116;
const FROM_BELOW = 117;
const QUEUED = 118;
const HALF = 128;
const TILE = 256;

// Masks for each colour, `HALF` bytes apart. A row is odd if its cells are in odd columns.
const MASKS = 1024;
const ODD_ROWS_LOW_SEVEN = MASKS;
const EVEN_ROWS_HIGH_SEVEN = MASKS + 16;
const RIGHT_EDGE = MASKS + 32;
const LEFT_EDGE = MASKS + 48;

let tileRowBytes: usize = 0;
let queue: usize = 0;
let queueEnd: usize = 0;
let dropNumber: u32 = 0;

// The avalanche under way, which may outlast a call.
let waiting: usize = 0;
let lastHalf: usize = 0;
let size: u64 = 0;
let area: u64 = 0;
let changes: u64 = 0;

export function prepare(rowBytes: usize, queueStart: usize): void {
  tileRowBytes = rowBytes;
  queue = queueStart;
  dropNumber = 0;
  waiting = 0;
  for (let color: usize = 0; color < 2; color++) {
    for (let row: usize = 0; row < 16; row++) {
      const odd = (row + color) & 1;
      const at = color * HALF + row;
      store<u8>(at, odd ? 0x7f : 0, ODD_ROWS_LOW_SEVEN);
      store<u8>(at, odd ? 0 : 0xfe, EVEN_ROWS_HIGH_SEVEN);
      store<u8>(at, odd ? 0x80 : 0, RIGHT_EDGE);
      store<u8>(at, odd ? 0 : 0x01, LEFT_EDGE);
    }
  }
}

/** Queues `half` if `wanted` is 1 and it is not waiting already. Returns the new tail. */
function enqueue(tail: usize, half: usize, wanted: u32): usize {
  const queued = <u32>load<u8>(half, QUEUED);
  const now = queued | wanted;
  store<u8>(half, now, QUEUED);
  store<u32>(tail, half);
  return tail + ((now ^ queued) << 2);
}

/** Adds a half tile's inboxes to its heights, empties them, and returns the cells that topple. */
function absorb(half: usize): v128 {
  const color = half & HALF;
  const beside = v128.load(half, FROM_SELF);
  const down = i8x16.shuffle(beside, beside, 15, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14);
  const up = i8x16.shuffle(beside, beside, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0);
  const above = v128.load8_lane(half, down, 0, FROM_ABOVE);
  const below = v128.load8_lane(half, up, 15, FROM_BELOW);
  const across = v128.or(
    v128.or(
      v128.and(i16x8.shr_u(beside, 1), v128.load(color, ODD_ROWS_LOW_SEVEN)),
      v128.and(i16x8.shl(beside, 1), v128.load(color, EVEN_ROWS_HIGH_SEVEN)),
    ),
    v128.or(v128.load(half, FROM_LEFT), v128.load(half, FROM_RIGHT)),
  );
  const zero = i32x4.splat(0);
  v128.store(half, zero, FROM_SELF);
  v128.store(half, zero, FROM_LEFT);
  v128.store(half, zero, FROM_RIGHT);
  store<u32>(half, 0, FROM_ABOVE);

  const low = v128.load(half, LOW);
  const high = v128.load(half, HIGH);
  const pair = v128.xor(low, beside);
  const ones = v128.xor(pair, above);
  const firstCarry = v128.or(v128.and(low, beside), v128.and(pair, above));
  const rest = v128.xor(below, across);
  const secondCarry = v128.or(v128.and(below, across), v128.and(rest, ones));
  const twos = v128.xor(high, firstCarry);
  v128.store(half, v128.xor(ones, rest), LOW);
  v128.store(half, v128.xor(twos, secondCarry), HIGH);
  const fours = v128.or(v128.and(high, firstCarry), v128.and(twos, secondCarry));
  return v128.and(fours, v128.load(half, LIVE));
}

/** Marks the cells as toppled in this drop, and counts those that were not yet. */
function countFresh(half: usize, topples: v128, drop: v128): u64 {
  const current = i32x4.eq(v128.load32_splat(half, STAMP), drop);
  const seen = v128.and(v128.load(half, SEEN), current);
  v128.store(half, v128.or(seen, topples), SEEN);
  v128.store32_lane(half, drop, 0, STAMP);
  const fresh = v128.andnot(topples, seen);
  return popcnt(i64x2.extract_lane(fresh, 0)) + popcnt(i64x2.extract_lane(fresh, 1));
}

/** Works through the queue until it is empty or reaches `queueEnd`. Returns the bytes worked. */
function spread(): usize {
  const drop = i32x4.splat(dropNumber);
  const rowBytes = tileRowBytes;
  const end = queueEnd;
  let head = queue;
  let tail = head + waiting;
  let previous = lastHalf;
  let topplings: u64 = 0;
  let cells: u64 = 0;
  let turns: u32 = 0;
  do {
    const half = <usize>load<u32>(head);
    head += 4;
    turns += (<u32>(half ^ previous)) & HALF;
    previous = half;
    const topples = inline.always(absorb(half));
    const top = <u64>i64x2.extract_lane(topples, 0);
    const bottom = <u64>i64x2.extract_lane(topples, 1);
    topplings += popcnt(top) + popcnt(bottom);
    cells += inline.always(countFresh(half, topples, drop));

    const color = half & HALF;
    const other = half ^ HALF;
    const rightward = v128.and(topples, v128.load(color, RIGHT_EDGE));
    const leftward = v128.and(topples, v128.load(color, LEFT_EDGE));
    const firstRow = (<u32>top) & 0xff;
    const lastRow = <u32>(bottom >> 56);
    v128.store(other, topples, FROM_SELF);
    v128.store(other + TILE, i16x8.shr_u(rightward, 7), FROM_LEFT);
    v128.store(other - TILE, i16x8.shl(leftward, 7), FROM_RIGHT);
    store<u8>(other - rowBytes, firstRow, FROM_BELOW);
    store<u8>(other + rowBytes, lastRow, FROM_ABOVE);

    const any = top | bottom;
    const reachesRight = u32((any & load<u64>(color, RIGHT_EDGE)) !== 0);
    const reachesLeft = u32((any & load<u64>(color, LEFT_EDGE)) !== 0);
    tail = inline.always(enqueue(tail, other, u32(any !== 0)));
    tail = inline.always(enqueue(tail, other + TILE, reachesRight));
    tail = inline.always(enqueue(tail, other - TILE, reachesLeft));
    tail = inline.always(enqueue(tail, other - rowBytes, (firstRow + 0xff) >> 8));
    tail = inline.always(enqueue(tail, other + rowBytes, (lastRow + 0xff) >> 8));
  } while (head !== tail && head < end);

  waiting = tail - head;
  if (waiting) memory.copy(queue, head, waiting);
  lastHalf = previous;
  size += topplings;
  area += cells;
  changes += turns / HALF;
  return head - queue;
}

/** Posts one grain to a cell, given as 8 × (its half tile + its row) + its bit. */
function start(place: u32): void {
  const half = ((<usize>place) >> 3) & ~(HALF - 1);
  store<u8>(place >> 3, (<u32>1) << (place & 7), FROM_LEFT);
  store<u32>(queue, half);
  waiting = 4;
  lastHalf = half;
  size = area = changes = 0;
  dropNumber++;
}

/**
 * Drops grains `done` to `count - 1` of `places`, and writes three doubles for each to `outcomes`.
 * Stops after `budget` half tiles, even within an avalanche. Returns how many drops are finished.
 */
export function rain(places: usize, outcomes: usize, done: u32, count: u32, budget: u32): u32 {
  queueEnd = queue + 4 * budget;
  while (done < count && queueEnd > queue) {
    if (!waiting) start(load<u32>(places + 4 * done));
    queueEnd -= spread();
    if (waiting) break;
    const outcome = outcomes + 24 * done++;
    store<f64>(outcome, <f64>size);
    store<f64>(outcome, <f64>area, 8);
    store<f64>(outcome, <f64>changes, 16);
  }
  return done;
}
