/**
 * Toppling without moving sand. A cell has toppled floor((its sand + its neighbours' counts) / 4)
 * times, so the counts alone are raised until that holds everywhere, eight cells an instruction.
 * The sum saturates, which can only hold a count back, so every toppling is a legal one.
 *
 * Near the end the activity is a few thin fronts. The grid is therefore cut into 8×8 tiles, and a
 * tile is visited only when a neighbour has changed. `src/solver/tiles.ts` lays the memory out.
 */

const ROW: usize = 16;
/** A tile is eight rows of counts, then eight rows of sand. */
const SAND: usize = 128;
const TILE_SHIFT: usize = 8;

let tiles: usize = 0;
let across: usize = 0;
/** A byte a tile: whether it is in the queue. The outer ring of tiles pretends to be. */
let queued: usize = 0;
/** A word a tile: the address of its first link, or 0. */
let firstLinks: usize = 0;
let queue: usize = 0;
let queueEnd: usize = 0;
let head: usize = 0;
let tail: usize = 0;

export function begin(
  tilesAt: usize,
  tilesAcross: usize,
  queuedAt: usize,
  firstLinksAt: usize,
  queueAt: usize,
  queueEndAt: usize,
): void {
  tiles = tilesAt;
  across = tilesAcross;
  queued = queuedAt;
  firstLinks = firstLinksAt;
  queue = head = tail = queueAt;
  queueEnd = queueEndAt;
}

/** Queues a tile if `needed` is 1, with no branch that depends on the sand. */
function wakeIf(tile: usize, needed: u32): void {
  const already = <u32>load<u8>(queued + tile);
  store<u8>(queued + tile, already | needed);
  store<u32>(tail, tile);
  tail += (needed & ~already) << 2;
  if (tail === queueEnd) tail = queue;
}

export function wake(tile: usize): void {
  wakeIf(tile, 1);
}

/** Ghost cells copy a real cell's count. A link is: next link, from, to, and two tiles to wake. */
function followLinks(link: usize): void {
  for (; link; link = load<u32>(link)) {
    const count = load<u16>(load<u32>(link, 4));
    const ghost = load<u32>(link, 8);
    if (count === load<u16>(ghost)) continue;
    store<u16>(ghost, count);
    wake(load<u32>(link, 12));
    wake(load<u32>(link, 16));
  }
}

/** The counts of the row at address `at`, raised as far as its neighbours allow. */
function raise(at: usize, above: v128, own: v128, below: v128): v128 {
  const left = i16x8.shuffle(v128.load(at - 256), own, 7, 8, 9, 10, 11, 12, 13, 14);
  const right = i16x8.shuffle(own, v128.load(at, 256), 1, 2, 3, 4, 5, 6, 7, 8);
  const received = i16x8.add(i16x8.add(left, right), i16x8.add(above, below));
  return i16x8.max_s(own, i16x8.shr_s(i16x8.add_sat_s(v128.load(at, SAND), received), 2));
}

/** Counts only rise, so a column has changed exactly when its sum has. */
function sum(a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, g: v128, h: v128): v128 {
  const upper = i16x8.add(i16x8.add(a, b), i16x8.add(c, d));
  return i16x8.add(upper, i16x8.add(i16x8.add(e, f), i16x8.add(g, h)));
}

function differs(first: v128, second: v128): bool {
  return v128.any_true(v128.xor(first, second));
}

/** Topples one tile, in registers, until it is stable. */
function visit(tile: usize): void {
  const at = tiles + (tile << TILE_SHIFT);
  const above = v128.load(at - (across << TILE_SHIFT) + 7 * ROW);
  const below = v128.load(at + (across << TILE_SHIFT));
  let a = v128.load(at);
  let b = v128.load(at, ROW);
  let c = v128.load(at, 2 * ROW);
  let d = v128.load(at, 3 * ROW);
  let e = v128.load(at, 4 * ROW);
  let f = v128.load(at, 5 * ROW);
  let g = v128.load(at, 6 * ROW);
  let h = v128.load(at, 7 * ROW);
  const first = inline.always(sum(a, b, c, d, e, f, g, h));
  let last = first;
  for (;;) {
    a = inline.always(raise(at, above, a, b));
    c = inline.always(raise(at + 2 * ROW, b, c, d));
    e = inline.always(raise(at + 4 * ROW, d, e, f));
    g = inline.always(raise(at + 6 * ROW, f, g, h));
    b = inline.always(raise(at + ROW, a, b, c));
    d = inline.always(raise(at + 3 * ROW, c, d, e));
    f = inline.always(raise(at + 5 * ROW, e, f, g));
    h = inline.always(raise(at + 7 * ROW, g, h, below));
    const next = inline.always(sum(a, b, c, d, e, f, g, h));
    if (!inline.always(differs(next, last))) break;
    last = next;
  }
  const changed = ~i16x8.bitmask(i16x8.eq(first, last)) & 255;
  if (!changed) return;
  inline.always(wakeIf(tile - across, <u32>inline.always(differs(a, v128.load(at)))));
  inline.always(wakeIf(tile - 1, changed & 1));
  inline.always(wakeIf(tile + 1, changed >> 7));
  inline.always(wakeIf(tile + across, <u32>inline.always(differs(h, v128.load(at, 7 * ROW)))));
  v128.store(at, a);
  v128.store(at, b, ROW);
  v128.store(at, c, 2 * ROW);
  v128.store(at, d, 3 * ROW);
  v128.store(at, e, 4 * ROW);
  v128.store(at, f, 5 * ROW);
  v128.store(at, g, 6 * ROW);
  v128.store(at, h, 7 * ROW);
  const link = load<u32>(firstLinks + (tile << 2));
  if (link) followLinks(link);
}

/** Visits at most `visits` tiles, and says whether any is still queued. */
export function run(visits: i32): bool {
  for (; visits > 0 && head !== tail; visits--) {
    const tile = <usize>load<u32>(head);
    head += 4;
    if (head === queueEnd) head = queue;
    store<u8>(queued + tile, 0);
    inline.always(visit(tile));
  }
  return head !== tail;
}
