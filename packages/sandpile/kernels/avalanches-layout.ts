/**
 * The memory of `avalanches.ts`, which `tile-pile.ts` fills. A tile is 16×16 cells, in two halves:
 * one for each colour of the chessboard. In a half's vectors a byte is a row, and bit j is column 2j
 * or 2j+1. A sector is 8×8 tiles. Rings of spare tiles and sectors take what falls off the edge.
 */

// A half tile.
export const LOW = 0;
export const HIGH = 16;
export const LIVE = 32;
/** The cells that have toppled in this avalanche. */
export const SEEN = 48;
/** The inboxes: topplings of the other colour that have yet to arrive. */
export const FROM_SELF = 64;
export const FROM_LEFT = 80;
export const FROM_RIGHT = 96;
export const FROM_ABOVE = 112;
export const FROM_BELOW = 113;
export const HALF = 128;
export const TILE = 256;

// A half sector: three sets of its 64 tiles, row by row, and the address of its first half tile.
export const DUE = 0;
export const PRESENT = 8;
export const TOUCHED = 16;
export const FIRST_TILE = 24;
export const HALF_SECTOR = 32;
export const SECTOR = 64;
