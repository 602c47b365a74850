/** The words at the start of a toppling kernel's memory, which `src/solver/tile-memory.ts` fills. */

export const TILES = 256;
export const ACROSS = 260;
export const QUEUED = 264;
export const MAIL = 268;
export const FIRST_LINKS = 272;
export const QUEUES = 276;
export const BAND_TILES = 280;
export const BAND_COUNT = 284;
export const THREADS = 288;
/** The bands that are not idle. This and the next change often, so they have a cache line to themselves. */
export const BUSY = 384;
export const VISITS = 392;

/** The neighbours of `topple-lattice.ts`, and its room for each thread. */
export const TABLE = 1024;
export const SCRATCH = 4096;

/** Each band has a cache line: its state, whether it has mail, and the two ends of its queue. */
export const BANDS = 40960;
export const BAND = 64;
export const MOST_BANDS = 256;
export const MAILED = 4;
export const HEAD = 8;
export const TAIL = 12;
