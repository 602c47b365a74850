/** The most cells in a grid: 16384×16384, in any shape. */
export const MAX_CELLS = 2 ** 28;

/** The most digits in an integer that is read from text. */
export const MAX_DIGITS = 1000;

/** The most levels of arrays and objects in JSON. */
export const MAX_NESTING = 64;
