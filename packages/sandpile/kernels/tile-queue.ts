/**
 * The tiles that wait for a visit. They are cut into bands, each with a queue that is first in, first out.
 * Any thread may take any band that has work, for a turn. It reads the counts beyond the band with no lock:
 * counts only rise, so a stale one only holds a toppling back, and whoever raises it then sends mail.
 * `src/solver/tile-memory.ts` lays the memory out.
 */
import {
  ACROSS,
  BAND,
  BAND_COUNT,
  BAND_TILES,
  BANDS,
  BUSY,
  FIRST_LINKS,
  HEAD,
  MAIL,
  MAILED,
  QUEUED,
  QUEUES,
  TAIL,
  THREADS,
  TILES,
  VISITS,
} from './tile-header';

// The bits of a band's state. With neither it is idle.
const HAS_WORK = 1;
const TAKEN = 2;
const HALTED = 4;
/** Visits in a turn. The fewer, the sooner the next band hears of a front. */
export const TURN = 1024;

export let tiles: usize = 0;
export let across: usize = 0;
/** A byte a tile: whether it is in the queue. The outer shell of tiles pretends to be. */
let queued: usize = 0;
/** A word a tile: the address of its first link, or 0. */
let firstLinks: usize = 0;

// The band that this thread has taken.
let band: usize = 0;
let turns: usize = 0;

let hasMailed = false;
let firstTile: usize = 0;
let bandTiles: usize = 0;
let queue: usize = 0;
let queueEnd: usize = 0;
let head: usize = 0;
let tail: usize = 0;

/** Queues a tile of this band if `needed` is 1, with no branch that depends on the sand. */
export function wakeOwn(tile: usize, needed: u32): void {
  const already = <u32>load<u8>(queued + tile);
  store<u8>(queued + tile, already | needed);
  store<u32>(tail, tile);
  tail += (needed & ~already) << 2;
  if (tail === queueEnd) tail = queue;
}

/** Says that a band has mail. It is counted as busy before anyone can finish it. */
export function ring(number: usize): void {
  const state = number * BAND + BANDS;
  if (!atomic.load<i32>(state, MAILED)) atomic.store<i32>(state, 1, MAILED);
  if (atomic.load<i32>(state) & HAS_WORK) return;
  atomic.add<i32>(BUSY, 1);
  if (atomic.or<i32>(state, HAS_WORK) & ~HALTED) atomic.sub<i32>(BUSY, 1);
}

/** Asks whoever takes a tile's band next to queue it. */
function mail(tile: usize): void {
  hasMailed = true;
  atomic.store<u8>(load<u32>(MAIL) + tile, 1);
  ring(tile / load<u32>(BAND_TILES));
}

export function wakeIf(tile: usize, needed: u32): void {
  if (tile - firstTile < bandTiles) inline.always(wakeOwn(tile, needed));
  else if (needed) mail(tile);
}

/** Ghost cells copy a real cell's count. A link is: next link, from, to, and two tiles to wake. */
export function followLinks(tile: usize): void {
  for (let link = <usize>load<u32>(firstLinks + (tile << 2)); link; link = load<u32>(link)) {
    const count = load<u16>(load<u32>(link, 4));
    const ghost = load<u32>(link, 8);
    if (count === load<u16>(ghost)) continue;
    store<u16>(ghost, count);
    inline.always(wakeIf(load<u32>(link, 12), 1));
    inline.always(wakeIf(load<u32>(link, 16), 1));
  }
}

/**
 * A thread that stores a tile may write over a ghost that another has just raised. So when all is still,
 * this copies every ghost again, and mails the tiles that missed something. Says whether any had.
 */
export function mendGhosts(count: usize): bool {
  hasMailed = false;
  firstLinks = load<u32>(FIRST_LINKS);
  bandTiles = 0;
  for (let tile: usize = 0; tile < count; tile++) followLinks(tile);
  return hasMailed;
}

function readMail(): void {
  const first = load<u32>(MAIL) + firstTile;
  for (let at = first; at < first + bandTiles; at += 16) {
    if (!v128.any_true(v128.load(at))) continue;
    for (let slot = at; slot < min(at + 16, first + bandTiles); slot++) {
      if (load<u8>(slot) && atomic.xchg<u8>(slot, 0)) wakeOwn(firstTile + slot - first, 1);
    }
  }
}

/** Takes the next band that has work, if any has. Each thread looks first at its own share, which its cache holds. */
export function takeBand(thread: usize): bool {
  const threads = <usize>load<u32>(THREADS);
  const count = <usize>load<u32>(BAND_COUNT);
  const first = (thread * count) / threads;
  const share = ((thread + 1) * count) / threads - first;
  for (let tried: usize = 0; tried < count; tried++) {
    const number = tried < share ? first + ((turns + tried) % share) : (first + tried) % count;
    const state = number * BAND + BANDS;
    if (
      atomic.load<i32>(state) !== HAS_WORK ||
      atomic.cmpxchg<i32>(state, HAS_WORK, TAKEN) !== HAS_WORK
    )
      continue;
    band = state;
    turns += tried + 1;

    tiles = load<u32>(TILES);
    across = load<u32>(ACROSS);
    queued = load<u32>(QUEUED);
    firstLinks = load<u32>(FIRST_LINKS);
    bandTiles = load<u32>(BAND_TILES);
    firstTile = number * bandTiles;
    queue = load<u32>(QUEUES) + 4 * number * (bandTiles + 1);
    queueEnd = queue + 4 * (bandTiles + 1);
    head = queue + load<u32>(state, HEAD);
    tail = queue + load<u32>(state, TAIL);
    if (atomic.xchg<i32>(state, 0, MAILED)) readMail();
    return true;
  }
  return false;
}

export function isWaiting(): bool {
  return head !== tail;
}

export function takeTile(): usize {
  const tile = <usize>load<u32>(head);
  head += 4;
  if (head === queueEnd) head = queue;
  store<u8>(queued + tile, 0);
  return tile;
}

export function giveBandBack(visits: i32): void {
  store<u32>(band, head - queue, HEAD);
  store<u32>(band, tail - queue, TAIL);
  atomic.add<i64>(VISITS, visits);
  if (head !== tail) atomic.or<i32>(band, HAS_WORK);
  if (!(atomic.and<i32>(band, ~TAKEN) & HAS_WORK)) atomic.sub<i32>(BUSY, 1);
}

export function isBusy(): bool {
  return atomic.load<i32>(BUSY) > 0;
}

export function visits(): f64 {
  return <f64>atomic.load<i64>(VISITS);
}

/** Lets no band be taken again. Once none is, it makes them all idle and empty, and says so. */
export function halt(): bool {
  const end = <usize>BAND * load<u32>(BAND_COUNT) + BANDS;
  let waiting = 0;
  let taken = 0;
  for (let state: usize = BANDS; state < end; state += BAND) {
    const bits = atomic.or<i32>(state, HALTED);
    waiting += bits & HAS_WORK;
    taken |= bits & TAKEN;
  }
  // A thread that has given its band back may have yet to count it as idle.
  if (taken || atomic.load<i32>(BUSY) !== waiting) return false;
  atomic.store<i32>(BUSY, 0);
  memory.fill(BANDS, 0, end - BANDS);
  return true;
}
