/** Cuts a move's events into phases that follow one another, each of things that happen together. */
import { applyEvents, type GameEvent, type GameState } from '@gridfall/candy-crush';
import type { Position } from '@gridfall/grid-core';

type Kind = 'travel' | 'burst' | 'fall';

export interface Phase {
  readonly kind: Kind;
  /** In ms from the start of the move, at speed 1. */
  readonly start: number;
  readonly duration: number;
  readonly before: GameState;
  readonly after: GameState;
  readonly events: readonly GameEvent[];
  /** What a burst scored, or the cells of the longest fall. */
  readonly amount: number;
}

const KINDS: Partial<Record<GameEvent['type'], Kind>> = {
  swap: 'travel',
  shuffle: 'travel',
  match: 'burst',
  blast: 'burst',
  clear: 'burst',
  damage: 'burst',
  create: 'burst',
  exit: 'burst',
  fall: 'fall',
  spawn: 'fall',
};

/** Every leg of a fall goes down, so its length is the rows that it drops. */
export function dropOf(path: readonly Position[]): number {
  return path[path.length - 1][0] - path[0][0];
}

function durationOf(kind: Kind, events: readonly GameEvent[], drop: number): number {
  const has = (type: GameEvent['type']): boolean => events.some((event) => event.type === type);
  if (kind === 'fall') return 150 * Math.sqrt(drop + 0.5);
  if (kind === 'burst') return has('blast') ? 480 : 320;
  return has('shuffle') ? 700 : 170;
}

export function phasesOf(first: GameState, events: readonly GameEvent[]): Phase[] {
  const groups: { kind: Kind; step: number; events: GameEvent[] }[] = [];
  for (const event of events) {
    const [last, kind] = [groups.at(-1), KINDS[event.type]];
    if (last && (!kind || (kind === last.kind && event.step === last.step)))
      last.events.push(event);
    else groups.push({ kind: kind ?? 'travel', step: event.step, events: [event] });
  }
  const points = new Map(
    events.flatMap((event) => (event.type === 'score' ? [[event.step, event.points]] : [])),
  );
  let [start, after] = [0, first];
  return groups.map(({ kind, step, events: own }) => {
    const drop = own.reduce(
      (most, event) => Math.max(most, 'path' in event ? dropOf(event.path) : 0),
      0,
    );
    const [before, duration] = [after, durationOf(kind, own, drop)];
    after = applyEvents(before, own);
    start += duration;
    const amount = kind === 'fall' ? drop : (points.get(step) ?? 0);
    return { kind, start: start - duration, duration, before, after, events: own, amount };
  });
}

export function lengthOf(phases: readonly Phase[]): number {
  return phases.reduce((sum, { duration }) => sum + duration, 0);
}

export function phaseAt(phases: readonly Phase[], time: number): Phase | undefined {
  return phases.find(({ start, duration }) => time < start + duration);
}
