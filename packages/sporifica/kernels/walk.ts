/**
 * A whole visit to a block is one look-up: the block's value and the way the carrier came in give
 * the new value, the way out, and the bursts and infections in between. Speed is set by the chain
 * from one look-up to the next, which is two loads and two additions.
 *
 * Everything rare hides behind one high bit: a tile's fence, and any block that is not yet wholly
 * inside the box of visited cells. The table is filled as visits first occur.
 */
import { blockAt, colors, FENCE, OUTSIDE, setBlockShape } from './blocks';
import { colShift, rowShift, spotBits, spotOf, VALUE, weightOf } from './blocks';
import { BOX, COL, HEADING, INFECTIONS, RECORDS, REGISTERS, ROW, STATE } from './layout';
import { MAX_RECORDS, MOVES, RECORD_LOG } from './layout';
import { TILE_BLOCKS, TILE_HEADER, TILE_LEFT, TILE_STRIDE, TILE_TOP } from './layout';

export { clearTile, colorAt, countTile, paint, unpack } from './blocks';

/** A visit is cut off here, since some carriers never leave their block. */
const LONGEST_VISIT = 32;

/**
 * Moves are stored with this added, since an unsigned load is a cycle quicker. It is no constant,
 * or the compiler would fold it back into the chain.
 */
let moveBias = 0;
let table = 0;
/** The table has a line for each pose: state, heading and spot, from the high bits to the low. */
let lineBytes = 0;

export function configure(colorCount: u32, bits: i32, address: i32, line: i32): void {
  setBlockShape(colorCount, bits);
  moveBias = 2 * TILE_STRIDE;
  table = address;
  lineBytes = line;
}

function get(register: i32): i32 {
  return load<i32>(4 * register, REGISTERS);
}

function set(register: i32, value: i32): void {
  store<i32>(4 * register, value, REGISTERS);
}

/** The bytes from a block to the next one in a heading. */
function strideOf(heading: i32): i32 {
  return (heading & 1 ? 2 - heading : (heading - 1) * TILE_STRIDE) * 2;
}

/**
 * Works out up to `most` bursts in a block. From the low bits: 16 each for the bytes moved, the new
 * value and the new pose, then 8 each for the bursts and the infections.
 */
function visit(value: u32, pose: i32, most: i32): u64 {
  const spots = (1 << spotBits) - 1;
  let spot = pose & spots;
  let heading = (pose >> spotBits) & 3;
  let state = pose >> (spotBits + 2);
  let bursts = 0;
  let infections = 0;
  let moved = 0;
  do {
    const weight = inline.always(weightOf(spot));
    const color = (value / weight) % colors;
    const move = load<u32>(4 * (state * colors + color), MOVES);
    value += ((move & 0xff) - color) * weight;
    heading = (heading + (move >> 8)) & 3;
    state = (move >> 16) & 0xff;
    infections += move >> 24;
    const axis = (heading & 1 ? 1 : 2) & spots;
    const forwards = heading === 1 || heading === 2;
    if (!axis || ((spot & axis) !== 0) === forwards) moved = inline.always(strideOf(heading));
    spot ^= axis;
  } while (++bursts < most && !moved);
  pose = ((state * 4 + heading) << spotBits) | spot;
  const high = pose | (bursts << 16) | (infections << 24);
  return ((<u64>high) << 32) | ((<u64>((moved + moveBias) | (value << 16))) & 0xffffffff);
}

/** Takes a cell into the box. The carrier moves a cell at a time, so at most one side gives way. */
function widenBox(row: i32, col: i32, bursts: i32): void {
  let side = 0;
  if (col > get(BOX + 1)) side = 1;
  else if (row > get(BOX + 2)) side = 2;
  else if (col < get(BOX + 3)) side = 3;
  else if (row >= get(BOX)) return;
  set(BOX + side, side & 1 ? col : row);
  store<i32>(4 * get(RECORDS), 4 * bursts + side, RECORD_LOG);
  set(RECORDS, get(RECORDS) + 1);
}

function isBlockInBox(row: i32, col: i32): bool {
  const rowsFit = (row & ~rowShift) >= get(BOX) && (row | rowShift) <= get(BOX + 2);
  return rowsFit && (col & ~colShift) >= get(BOX + 3) && (col | colShift) <= get(BOX + 1);
}

/**
 * Walks from the registers, in the tile that holds the carrier. Returns the bursts walked: fewer
 * than `bursts` if the record log fills, or if the carrier needs a tile that is not there yet.
 */
export function walk(tile: i32, bursts: i32): i32 {
  const visits = table;
  const line = lineBytes;
  const bias = moveBias;
  let row = get(ROW);
  let col = get(COL);
  let block = blockAt(tile, row - load<i32>(tile, TILE_TOP), col - load<i32>(tile, TILE_LEFT));
  let pose = ((get(STATE) * 4 + get(HEADING)) << spotBits) | spotOf(row, col);
  let left = bursts;
  let infections = 0;
  set(RECORDS, 0);
  for (;;) {
    while (left >= LONGEST_VISIT) {
      const value: i32 = load<u16>(block);
      if (value >= OUTSIDE) break;
      const entry = visits + pose * line + value;
      // A processor starts only so many loads in a cycle, so the two on the chain come first.
      const moved: i32 = load<u16>(entry);
      const nextPose: i32 = load<u16>(entry, 4);
      const length: i32 = load<u8>(entry, 6);
      if (!length) break;
      store<u16>(block, load<u16>(entry, 2));
      block = block - bias + moved;
      pose = nextPose;
      infections += load<u8>(entry, 7);
      left -= length;
    }

    const value: i32 = load<u16>(block);
    if (value === FENCE) {
      const heading = (pose >> spotBits) & 3;
      const neighbor = load<i32>(tile + 4 * heading);
      if (neighbor) {
        block += neighbor - tile - TILE_BLOCKS * inline.always(strideOf(heading));
        tile = neighbor;
        continue;
      }
    }
    const index = <u32>(block - tile - TILE_HEADER) / 2;
    row =
      load<i32>(tile, TILE_TOP) +
      ((index / TILE_STRIDE - 1) << rowShift) +
      ((pose >> 1) & rowShift);
    col =
      load<i32>(tile, TILE_LEFT) + (((index % TILE_STRIDE) - 1) << colShift) + (pose & colShift);
    inline.always(widenBox(row, col, bursts - left));
    if (value === FENCE || !left || get(RECORDS) === MAX_RECORDS) break;

    if (value & OUTSIDE && inline.always(isBlockInBox(row, col))) {
      store<u16>(block, value & VALUE);
    } else if (value & OUTSIDE || left < LONGEST_VISIT) {
      const burst = inline.always(visit(value & VALUE, pose, 1));
      store<u16>(block, (<i32>(burst >> 16)) | (value & OUTSIDE));
      block += <i32>(burst & 0xffff) - bias;
      pose = <u16>(burst >> 32);
      infections += <i32>(burst >> 56);
      left--;
    } else {
      const whole = inline.always(visit(value, pose, LONGEST_VISIT));
      store<u64>(visits + pose * line + value, whole);
    }
  }
  set(ROW, row);
  set(COL, col);
  set(HEADING, (pose >> spotBits) & 3);
  set(STATE, pose >> (spotBits + 2));
  set(INFECTIONS, infections);
  return bursts - left;
}
