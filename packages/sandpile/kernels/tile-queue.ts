/** The tiles that wait for a visit, first in, first out. `src/solver/tiles.ts` lays the memory out. */

export let tiles: usize = 0;
export let across: usize = 0;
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
export function wakeIf(tile: usize, needed: u32): void {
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
export function followLinks(tile: usize): void {
  for (let link = <usize>load<u32>(firstLinks + (tile << 2)); link; link = load<u32>(link)) {
    const count = load<u16>(load<u32>(link, 4));
    const ghost = load<u32>(link, 8);
    if (count === load<u16>(ghost)) continue;
    store<u16>(ghost, count);
    wake(load<u32>(link, 12));
    wake(load<u32>(link, 16));
  }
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
