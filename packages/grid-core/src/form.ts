/** How a grid was written down, so that an answer can come back in the form of its question. */
export type Form = Notation & {
  /** For a board of letters, words or emoji: the text of the cells 0, 1, 2, … The first is `.`. */
  readonly symbols?: readonly string[];
};

type Notation =
  /** A line a row. An empty separator is a digit a cell. */
  | { readonly notation: 'table'; readonly separator: ' ' | '\t' | ',' | ';' | '' }
  /** `[[1,2],[3,4]]`, `[1,2,3,4]` or `{"shape":[2,2],"data":[1,2,3,4]}`. */
  | { readonly notation: 'json'; readonly layout: 'nested' | 'flat' | 'shaped' }
  /** `[[1 2]\n [3 4]]`, `array([[1, 2], [3, 4]])`, `[1 2; 3 4]` and `{{1,2},{3,4}}`. */
  | { readonly notation: 'numpy' | 'numpy-array' | 'matlab' | 'mathematica' }
  /** NumPy's binary file. */
  | { readonly notation: 'npy' }
  /** Symbols, whose cells are their places in `MAP_SYMBOLS`. */
  | { readonly notation: 'map'; readonly spaced: boolean };

/** A map is read as these cells: `.` 0, `W` 1, `#` 2 and `F` 3. */
export const MAP_SYMBOLS = '.W#F';
