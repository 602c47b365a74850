/** Work that pauses often, and leaves it to its caller to say how far things have come. */
export type Work<Result = void> = Generator<void, Result, void>;

/** The most drops in one call of `rain`. */
export const MAX_SHOWER = 1024;

/** A stable pile that takes grains one at a time. Cells are numbered row by row. */
export interface Pile {
  /** Sets every height, once. Only the plain pile takes unstable ones, which it topples. */
  load(heights: Uint8Array): Work;
  /** Drops a grain on each live cell in turn, and writes size, area and duration for each. */
  rain(cells: Int32Array, outcomes: Float64Array): Work;
  heightAt(cell: number): number;
  /** Hands back what the pile borrowed. It may not be used again. */
  release(): void;
}
