/** The kernel's memory, in bytes. Both the kernel and its caller import this file. */

/** 32-bit registers, by which the caller and the kernel hand the carrier to each other. */
export const REGISTERS = 65536;
export const ROW = 0;
export const COL = 1;
export const HEADING = 2;
export const STATE = 3;
export const INFECTIONS = 4;
export const RECORDS = 5;
/** The four sides of the box of visited cells, in the order of the headings. */
export const BOX = 6;

/** For each widening of the box, four times the bursts walked in this call, plus the side. */
export const RECORD_LOG = REGISTERS + 64;
export const MAX_RECORDS = 1024;

/** How many blocks hold each value. */
export const HISTOGRAM = RECORD_LOG + 4 * MAX_RECORDS;
export const MAX_BLOCK_VALUES = 4096;

/** A square of 64×64 cells, a byte each, on its way out. */
export const SCRATCH = HISTOGRAM + 4 * MAX_BLOCK_VALUES;

/** A tile is 64×64 blocks. */
export const TILE_SHIFT = 6;
export const TILE_BLOCKS = 1 << TILE_SHIFT;

/** The rule's moves. The table of visits follows them, and the tiles follow that. */
export const MOVES = SCRATCH + TILE_BLOCKS * TILE_BLOCKS;
export const VISIT_BYTES = 8;

/** A tile starts with its four neighbours' addresses, its top row and its left column. */
export const TILE_TOP = 16;
export const TILE_LEFT = 20;
export const TILE_HEADER = 24;
/** Its 16-bit blocks follow, inside a fence one block wide. */
export const TILE_STRIDE = TILE_BLOCKS + 2;
export const TILE_BYTES = TILE_HEADER + 2 * TILE_STRIDE * TILE_STRIDE;
