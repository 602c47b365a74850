/**
 * A 9×9 board is six vectors, so all its runs, or all its legal swaps, are found at once by
 * comparing the board with shifted copies of itself. The caller puts `size` pieces and then their
 * covers at `surface`, and reads a list of 16-bit entries at `found`. See `src/engine/pieces.ts`.
 */
import { runLanes } from './runs';

const COLOR_BITS: u8 = 0x1f;
const INGREDIENT: u8 = 0x20;
const FIRST_SPECIAL: u8 = 0x40;
const BOMB: u8 = 0xe0;

/** Room for the largest board, and for reads of three rows on either side of it. */
const MARGIN = 256;
const COLORS = memory.data(MARGIN + 4608 + MARGIN, 16) + MARGIN;

/**
 * Bytes past the board's end are stale, but the margin around the board is colour 0 and solid, and
 * no run or swap crosses it.
 */
function copyColors(surface: usize, size: u32): void {
  for (let at: u32 = 0; at < size; at += 16) {
    v128.store(COLORS + at, v128.and(v128.load(surface + at), i8x16.splat(COLOR_BITS)));
  }
}

/** The lanes of the vector at `at` that lie before `end`, as bits. */
function lanesBefore(at: u32, end: u32): u32 {
  return (1 << min(end - at, 16)) - 1;
}

/** Lists the cells in runs, each as 4 × cell + 1 if across + 2 if down. */
export function findRuns(surface: usize, size: u32, stride: u32, found: usize): u32 {
  inline.always(copyColors(surface, size));
  const end = size - stride - 1;
  let next = found;
  for (let at = stride + 1; at < end; at += 16) {
    const across = i8x16.bitmask(inline.always(runLanes<u8>(COLORS + at, 1)));
    const down = i8x16.bitmask(inline.always(runLanes<u8>(COLORS + at, stride)));
    for (let lanes = (across | down) & lanesBefore(at, end); lanes; lanes &= lanes - 1) {
      const lane = ctz(lanes);
      store<u16>(next, ((at + lane) << 2) | ((across >> lane) & 1) | (((down >> lane) & 1) << 1));
      next += 2;
    }
  }
  return (<u32>(next - found)) >> 1;
}

function equalAt(colors: v128, at: usize): v128 {
  return i8x16.eq(colors, v128.load(at));
}

/** The lanes whose candy makes a run by moving `step`. `side` is a step at right angles to it. */
function arrivalsInRun(from: usize, step: isize, side: isize): v128 {
  const colors = v128.load(from);
  const to = from + step;
  const left = inline.always(equalAt(colors, to - side));
  const right = inline.always(equalAt(colors, to + side));
  const farLeft = inline.always(equalAt(colors, to - 2 * side));
  const farRight = inline.always(equalAt(colors, to + 2 * side));
  const next = inline.always(equalAt(colors, to + step));
  const ahead = v128.and(next, inline.always(equalAt(colors, to + 2 * step)));
  const beside = v128.or(v128.and(left, v128.or(farLeft, right)), v128.and(right, farRight));
  return v128.andnot(v128.or(ahead, beside), i8x16.eq(colors, i8x16.splat(0)));
}

/** The movable pieces at `at`, with 0 in every other lane. */
function movable(surface: usize, size: u32, at: u32): v128 {
  const uncovered = i8x16.eq(v128.load(surface + size + at), i8x16.splat(0));
  return v128.and(v128.load(surface + at), uncovered);
}

/** The lanes that may legally swap with the cell `step` further on, as bits. */
function legalLanes(surface: usize, size: u32, at: u32, step: u32, side: u32): u32 {
  const first = inline.always(movable(surface, size, at));
  const second = inline.always(movable(surface, size, at + step));
  const lesser = i8x16.min_u(first, second);
  const bomb = i8x16.eq(i8x16.max_u(first, second), i8x16.splat(BOMB));
  const fires = v128.or(
    i8x16.ge_u(lesser, i8x16.splat(FIRST_SPECIAL)),
    v128.andnot(bomb, i8x16.eq(lesser, i8x16.splat(INGREDIENT))),
  );
  const runs = v128.or(
    inline.always(arrivalsInRun(COLORS + at, step, side)),
    inline.always(arrivalsInRun(COLORS + at + step, -(<isize>step), side)),
  );
  return i8x16.bitmask(v128.andnot(v128.or(fires, runs), i8x16.eq(lesser, i8x16.splat(0))));
}

/** Puts a 0 after each of 16 bits. */
function spread(bits: u32): u32 {
  bits = (bits | (bits << 8)) & 0x00ff00ff;
  bits = (bits | (bits << 4)) & 0x0f0f0f0f;
  bits = (bits | (bits << 2)) & 0x33333333;
  return (bits | (bits << 1)) & 0x55555555;
}

/** Lists the legal swaps of a board with no run, each as 2 × cell + 1 if down. */
export function findSwaps(surface: usize, size: u32, stride: u32, found: usize): u32 {
  inline.always(copyColors(surface, size));
  const end = size - stride - 1;
  let next = found;
  for (let at = stride + 1; at < end; at += 16) {
    const inside = lanesBefore(at, end);
    const right = inline.always(legalLanes(surface, size, at, 1, stride)) & inside;
    const down = inline.always(legalLanes(surface, size, at, stride, 1)) & inside;
    let swaps = inline.always(spread(right)) | (inline.always(spread(down)) << 1);
    for (; swaps; swaps &= swaps - 1, next += 2) store<u16>(next, 2 * at + ctz(swaps));
  }
  return (<u32>(next - found)) >> 1;
}
