/**
 * A piece is one byte: its colour in the low five bits and its kind above them. 0 is no piece.
 * Bombs and ingredients have colour 0, so they never lie in a run. `kernels/scan.ts` repeats these.
 */
export const COLOR_BITS = 0x1f;
export const KIND_BITS = 0xe0;

export const PLAIN = 0x00;
export const INGREDIENT = 0x20;
/** This and all later kinds are specials. */
export const STRIPED_ROW = 0x40;
export const STRIPED_COLUMN = 0x60;
export const WRAPPED = 0x80;
/** Wrapped candies between their two blasts, of 3×3 and of 5×5. They last for one fall. */
export const ARMED = 0xa0;
export const ARMED_LARGE = 0xc0;
export const BOMB = 0xe0;

/** A cell's cover is 0 where pieces may move, 1 to 9 for layers of frosting, or one of these. */
export const LOCK = 0x40;
/** Walls, gaps and the margin. */
export const SOLID = 0x80;

export function isFrosting(cover: number): boolean {
  return cover > 0 && cover < LOCK;
}

export function isSpecial(piece: number): boolean {
  return piece >= STRIPED_ROW;
}
