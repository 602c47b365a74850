/** What a blast covers. */
export type BlastPattern =
  | 'row'
  | 'column'
  /** 3×3. */
  | 'square'
  /** 5×5. */
  | 'large-square'
  /** A row and a column. */
  | 'cross'
  /** Three rows and three columns. */
  | 'large-cross'
  /** Every candy of one colour. */
  | 'color'
  | 'board'
  /** A booster's hit. */
  | 'cell';

export type Layer = 'jelly' | 'frosting' | 'lock';

/** Told of all that happens on a board. Without one, a move allocates nothing. */
export interface Observer {
  /** Before the exchange. */
  swap(from: number, to: number): void;
  match(cells: Uint16Array): void;
  /** Opens a blast, whose cells follow through `reach`. */
  blast(at: number, pattern: BlastPattern): void;
  reach(at: number): void;
  /** Before the piece goes. */
  clear(at: number): void;
  exit(at: number): void;
  /** After the change. */
  damage(at: number, layer: Layer): void;
  create(at: number): void;
  /** After a piece has moved one stretch of its way. */
  fall(from: number, to: number): void;
  /** After a new piece has come in through `spawner`. */
  spawn(spawner: number, at: number): void;
  /** After a shuffle that succeeded. */
  shuffle(idsBefore: Uint32Array): void;
  /** The board is at rest, and what follows belongs to the next step. */
  endStep(): void;
}
