/**
 * A block is 2×2, 1×2 or 1×1 cells, as the digits of a number in base `colors`. It is stored times
 * the size of a table entry, which takes one step out of every look-up.
 */
import { HISTOGRAM, SCRATCH, VISIT_BYTES } from './layout';
import { TILE_BLOCKS, TILE_BYTES, TILE_HEADER, TILE_STRIDE } from './layout';

/** Set on a block that may hold a cell outside the box of visited cells. */
export const OUTSIDE = 0x8000;
export const VALUE = 0x7fff;
/** The blocks around a tile. */
export const FENCE = 0xffff;

export let colors: u32 = 0;
/** Each is 1 where a block has two rows or two columns, and otherwise 0. */
export let rowShift = 0;
export let colShift = 0;
export let spotBits = 0;

export function setBlockShape(colorCount: u32, bits: i32): void {
  colors = colorCount;
  spotBits = bits;
  rowShift = bits >> 1;
  colShift = bits - rowShift;
}

/** A cell's spot in its block: 0 and 1 on top, 2 and 3 below. */
export function spotOf(row: i32, col: i32): i32 {
  return ((row & rowShift) << 1) | (col & colShift);
}

export function weightOf(spot: i32): u32 {
  return VISIT_BYTES * (spot & 1 ? colors : 1) * (spot & 2 ? colors * colors : 1);
}

/** The address of the block that holds a cell, counted from the tile's corner. */
export function blockAt(tile: i32, row: i32, col: i32): i32 {
  return tile + TILE_HEADER + 2 * (((row >> rowShift) + 1) * TILE_STRIDE + (col >> colShift) + 1);
}

export function colorAt(tile: i32, row: i32, col: i32): u32 {
  const value: u32 = load<u16>(inline.always(blockAt(tile, row, col))) & VALUE;
  return value ? (value / inline.always(weightOf(inline.always(spotOf(row, col))))) % colors : 0;
}

export function clearTile(tile: i32): void {
  memory.fill(tile, 0, TILE_HEADER);
  memory.fill(tile + TILE_HEADER, <u8>FENCE, TILE_BYTES - TILE_HEADER);
  for (let row = 0; row < TILE_BLOCKS; row++) {
    const line = blockAt(tile, row << rowShift, 0);
    for (let at = 0; at < 2 * TILE_BLOCKS; at += 16) {
      v128.store(line + at, i16x8.splat(<i16>OUTSIDE));
    }
  }
}

/** Copies a square of a tile's cells to the scratch space. */
export function unpack(tile: i32, top: i32, left: i32): void {
  memory.fill(SCRATCH, 0, TILE_BLOCKS * TILE_BLOCKS);
  for (let row = 0; row < TILE_BLOCKS; row += 1 << rowShift) {
    let block = blockAt(tile, top + row, left);
    for (let col = 0; col < TILE_BLOCKS; col += 1 << colShift, block += 2) {
      let digits = <u32>(load<u16>(block) & VALUE) / VISIT_BYTES;
      for (let spot = 0; digits; spot++, digits /= colors) {
        store<u8>((row + (spot >> 1)) * TILE_BLOCKS + col + (spot & 1), digits % colors, SCRATCH);
      }
    }
  }
}

/** Colours a clean cell. */
export function paint(tile: i32, row: i32, col: i32, color: u32): void {
  const block = blockAt(tile, row, col);
  store<u16>(block, load<u16>(block) + color * weightOf(spotOf(row, col)));
}

/** Adds a tile's blocks to the histogram, but for the clean ones. */
export function countTile(tile: i32): void {
  for (let row = 0; row < TILE_BLOCKS; row++) {
    const line = blockAt(tile, row << rowShift, 0);
    for (let at = 0; at < 2 * TILE_BLOCKS; at += 2) {
      const slot = 4 * (<u32>(load<u16>(line + at) & VALUE) / VISIT_BYTES);
      if (slot) store<u32>(HISTOGRAM + slot, load<u32>(HISTOGRAM + slot) + 1);
    }
  }
}
