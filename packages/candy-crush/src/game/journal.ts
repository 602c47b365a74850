/** Turns what the engine reports into events. */
import type { Position } from '@gridfall/grid-core';
import type { Board } from '../engine/board';
import type { BlastPattern, Layer, Observer } from '../engine/observer';
import { COLOR_BITS } from '../engine/pieces';
import type { EventFields, GameEvent, Trip } from './events';
import { candyAt, goalsOf, starsOf, statusOf, type GoalState } from './state';

interface Journey {
  readonly type: 'fall' | 'spawn';
  readonly path: Position[];
  end: number;
}

/** Adds a stop to a path, in place of the last one if that was no corner. */
function extend(path: Position[], [row, col]: Position): void {
  const [last, before] = [path[path.length - 1], path.at(-2)];
  if (before) {
    const [rise, run] = [last[0] - before[0], last[1] - before[1]];
    if (rise * (col - last[1]) === run * (row - last[0])) path.pop();
  }
  path.push([row, col]);
}

class Journal implements Observer {
  readonly events: GameEvent[] = [];
  private step = 0;
  private reached = new Set<number>();
  private blastCells: Position[] = [];
  private readonly journeys = new Map<number, Journey>();
  /** How many candies have come through each spawner in this step. */
  private readonly queues = new Map<number, number>();
  private score: number;
  private movesLeft: number;
  private ending: Board['ending'];
  private goals: GoalState[];

  constructor(private readonly board: Board) {
    this.score = board.score;
    this.movesLeft = board.movesLeft;
    this.ending = board.ending;
    this.goals = goalsOf(board);
  }

  private add<Type extends keyof EventFields>(type: Type, fields: EventFields[Type]): void {
    this.events.push({ type, step: this.step, ...fields } as GameEvent);
  }

  private position(at: number): Position {
    return this.board.terrain.position(at);
  }

  private candyIn(at: number): EventFields['clear'] {
    return { at: this.position(at), candy: candyAt(this.board, at) };
  }

  /** The trip of the candy that is now at `at`. */
  private trip(at: number, from: number, to: number): Trip {
    return { candy: candyAt(this.board, at), from: this.position(from), to: this.position(to) };
  }

  swap(from: number, to: number): void {
    this.add('swap', { trips: [this.trip(from, from, to), this.trip(to, to, from)] });
  }

  match(group: Uint16Array): void {
    const cells = Array.from(group.slice().sort(), (at) => this.position(at));
    this.add('match', { color: this.board.pieces[group[0]] & COLOR_BITS, cells });
  }

  blast(at: number, pattern: BlastPattern): void {
    this.reached = new Set();
    this.blastCells = [];
    this.add('blast', { at: this.position(at), pattern, cells: this.blastCells });
  }

  reach(at: number): void {
    if (!this.reached.has(at)) this.blastCells.push(this.position(at));
    this.reached.add(at);
  }

  clear(at: number): void {
    this.add('clear', this.candyIn(at));
  }

  exit(at: number): void {
    this.add('exit', this.candyIn(at));
  }

  create(at: number): void {
    this.add('create', this.candyIn(at));
  }

  damage(at: number, layer: Layer): void {
    const left = layer === 'jelly' ? this.board.jelly[at] : this.board.covers[at];
    this.add('damage', { at: this.position(at), layer, left });
  }

  fall(from: number, to: number): void {
    const id = this.board.ids[to];
    const journey = this.journeys.get(id) ?? { type: 'fall', path: [this.position(from)], end: to };
    extend(journey.path, this.position(to));
    journey.end = to;
    this.journeys.set(id, journey);
  }

  spawn(spawner: number, at: number): void {
    const place = (this.queues.get(spawner) ?? 0) + 1;
    this.queues.set(spawner, place);
    const [row, col] = this.position(spawner);
    const path: Position[] = [[row - place, col], this.position(at)];
    this.journeys.set(this.board.ids[at], { type: 'spawn', path, end: at });
  }

  shuffle(idsBefore: Uint32Array): void {
    const { terrain, pieces, ids } = this.board;
    const filled = terrain.cells.filter((at) => pieces[at] !== 0);
    const sources = new Map(filled.map((at) => [idsBefore[at], at]));
    const moved = filled.filter((at) => ids[at] !== idsBefore[at]);
    const trips = moved.map((at) => this.trip(at, sources.get(ids[at]) ?? at, at));
    this.add('shuffle', { trips });
  }

  /** Lowest landing first, and so never into a cell that a later event leaves. */
  private addJourneys(): void {
    const journeys = [...this.journeys.values()].sort((first, second) => second.end - first.end);
    for (const wanted of ['fall', 'spawn']) {
      for (const { type, path, end } of journeys) {
        if (type === wanted) this.add(type, { candy: candyAt(this.board, end), path });
      }
    }
    this.journeys.clear();
    this.queues.clear();
  }

  private addTotals(): void {
    const { board } = this;
    const { score, movesLeft, ending } = board;
    if (movesLeft !== this.movesLeft) this.add('moves', { movesLeft });
    if (score !== this.score) {
      this.add('score', { points: score - this.score, score, stars: starsOf(board) });
    }
    const goals = goalsOf(board);
    goals.forEach(({ progress, met }, index) => {
      if (progress !== this.goals[index].progress) this.add('goal', { index, progress, met });
    });
    if (ending !== this.ending) {
      this.add('status', { status: statusOf(board), ending: ending ?? null });
    }
    [this.score, this.movesLeft, this.ending, this.goals] = [score, movesLeft, ending, goals];
  }

  endStep(): void {
    this.addJourneys();
    this.addTotals();
    this.step++;
  }
}

/** The events of whatever `change` does to the board. */
export function record(board: Board, change: () => void): GameEvent[] {
  const journal = new Journal(board);
  board.observer = journal;
  try {
    change();
    journal.endStep();
  } finally {
    board.observer = undefined;
  }
  return journal.events;
}
