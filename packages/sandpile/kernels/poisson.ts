/**
 * The passes of multigrid and conjugate gradients, on four floats at a time. They only shape a guess.
 * Arrays follow a `Layout`, whose strides are odd: a cell's colour on the chessboard is that of its
 * index, so most passes ignore the rows. `from` and `to` count bytes, in whole vectors.
 */

// The level in use. `inverse` is 1 over all that a cell conducts, or 0 for a sink and a ghost.
let potential: usize = 0;
let current: usize = 0;
let inverse: usize = 0;
let rowBytes: usize = 0;
let layerBytes: usize = 0;
let acrossCols: f32 = 0;
let acrossRows: f32 = 0;
let acrossLayers: f32 = 0;

/** The lattice's own neighbours: for each, a mask of the lanes that have it, and its offset in bytes. */
const STENCIL: usize = 1024;

export function useLevel(
  potentialAt: usize,
  currentAt: usize,
  inverseAt: usize,
  layer: usize,
  row: usize,
  layers: f32,
  rows: f32,
  cols: f32,
): void {
  potential = potentialAt;
  current = currentAt;
  inverse = inverseAt;
  layerBytes = layer;
  rowBytes = row;
  acrossLayers = layers;
  acrossRows = rows;
  acrossCols = cols;
}

function both(at: usize, apart: usize, conductance: f32): v128 {
  return f32x4.mul(
    f32x4.add(v128.load(at - apart), v128.load(at + apart)),
    f32x4.splat(conductance),
  );
}

function inflow(at: usize): v128 {
  const flat = f32x4.add(
    inline.always(both(at, 4, acrossCols)),
    inline.always(both(at, rowBytes, acrossRows)),
  );
  return layerBytes ? f32x4.add(flat, inline.always(both(at, layerBytes, acrossLayers))) : flat;
}

function liveLanes(at: usize): v128 {
  return f32x4.ne(v128.load(inverse + at), f32x4.splat(0));
}

/** The lanes of a vector at `at` that are live and have this colour. */
function lanesOf(at: usize, color: usize): v128 {
  const colored = ((at >> 2) ^ color) & 1 ? i32x4(0, -1, 0, -1) : i32x4(-1, 0, -1, 0);
  return v128.and(colored, inline.always(liveLanes(at)));
}

/** While `potential` is 1 on live cells: takes what they conduct to live cells off `current`, which leaves their leak. */
export function findLeaks(from: usize, to: usize): void {
  for (let at = from; at < to; at += 16) {
    v128.store(
      current + at,
      f32x4.sub(v128.load(current + at), inline.always(inflow(potential + at))),
    );
  }
}

/** While `potential` is 1 on live cells, `inverse` on those that are no ghosts, and `current` is their leak. */
export function invert(from: usize, to: usize): void {
  for (let at = from; at < to; at += 16) {
    const total = f32x4.add(v128.load(current + at), inline.always(inflow(potential + at)));
    const isLive = f32x4.gt(f32x4.mul(v128.load(inverse + at), total), f32x4.splat(0));
    v128.store(inverse + at, v128.and(f32x4.div(f32x4.splat(1), total), isLive));
  }
}

/** Balances the first colour against neighbours that are all still 0. */
export function start(from: usize, to: usize): void {
  for (let at = from; at < to; at += 16) {
    const alone = f32x4.mul(v128.load(current + at), v128.load(inverse + at));
    v128.store(potential + at, v128.and(alone, inline.always(lanesOf(at, 0))));
  }
}

/** Balances the cells of one colour. */
export function smooth(from: usize, to: usize, color: usize): void {
  // The next vector is read before this one is stored: a load that overlaps a store would wait for it.
  let next = inline.always(inflow(potential + from));
  for (let at = from; at < to; at += 16) {
    const balanced = f32x4.mul(f32x4.add(v128.load(current + at), next), v128.load(inverse + at));
    next = inline.always(inflow(potential + at + 16));
    v128.store(
      potential + at,
      v128.bitselect(balanced, v128.load(potential + at), inline.always(lanesOf(at, color))),
    );
  }
}

/** Adds a row's imbalance to the coarser cells at `into`. The second colour has some where an odd ring closes. */
export function restrict(from: usize, to: usize, into: usize): void {
  for (let at = from; at < to; at += 16, into += 8) {
    const outflow = f32x4.div(v128.load(potential + at), v128.load(inverse + at));
    const surplus = f32x4.sub(
      f32x4.add(v128.load(current + at), inline.always(inflow(potential + at))),
      outflow,
    );
    const kept = v128.and(surplus, inline.always(liveLanes(at)));
    const pairs = f32x4.add(
      v128.shuffle<f32>(kept, kept, 0, 2, 0, 2),
      v128.shuffle<f32>(kept, kept, 1, 3, 1, 3),
    );
    v128.store64_lane(into, f32x4.add(v128.load64_zero(into), pairs), 0);
  }
}

/** Adds the coarser cells at `source` to a row. */
export function prolong(from: usize, to: usize, source: usize): void {
  for (let at = from; at < to; at += 16, source += 8) {
    const pair = v128.load64_zero(source);
    const added = v128.and(v128.shuffle<f32>(pair, pair, 0, 0, 1, 1), inline.always(liveLanes(at)));
    v128.store(potential + at, f32x4.add(v128.load(potential + at), added));
  }
}

/** Leaves in `potential` the sand that each cell loses when the cells topple as `direction` says. */
export function drive(from: usize, to: usize, direction: usize, neighbors: usize): void {
  const end = STENCIL + 32 * neighbors;
  for (let at = from; at < to; at += 16) {
    const own = v128.load(direction + at);
    let lost = f32x4.splat(0);
    // Differences of neighbours are exact, where a sum of large values would round.
    for (let entry = STENCIL; entry < end; entry += 32) {
      const other = v128.load(direction + at + load<u32>(entry, 16));
      lost = f32x4.add(lost, v128.and(f32x4.sub(own, other), v128.load(entry)));
    }
    v128.store(potential + at, v128.and(lost, inline.always(liveLanes(at))));
  }
}

export function dot(from: usize, to: usize, first: usize, second: usize): f64 {
  let low = f64x2.splat(0);
  let high = low;
  for (let at = from; at < to; at += 16) {
    const products = f32x4.mul(v128.load(first + at), v128.load(second + at));
    low = f64x2.add(low, f64x2.promote_low_f32x4(products));
    high = f64x2.add(
      high,
      f64x2.promote_low_f32x4(v128.shuffle<f32>(products, products, 2, 3, 2, 3)),
    );
  }
  low = f64x2.add(low, high);
  return f64x2.extract_lane(low, 0) + f64x2.extract_lane(low, 1);
}

/** `into` becomes `first` + `factor` × `second`. */
export function combine(
  from: usize,
  to: usize,
  into: usize,
  first: usize,
  factor: f32,
  second: usize,
): void {
  for (let at = from; at < to; at += 16) {
    v128.store(
      into + at,
      f32x4.add(v128.load(first + at), f32x4.mul(f32x4.splat(factor), v128.load(second + at))),
    );
  }
}
