/** Changes to a level file, each of which also mends the fields that it would leave at odds. */
import type { Goal, Level, LevelFile } from '@gridfall/candy-crush';
import type { Position, Shape } from '@gridfall/grid-core';

const LAYERS = ['layout', 'jelly', 'frosting', 'locks', 'specials'] as const;

/** A cell's symbol in each layer, where `.` is the default. */
export type Symbols = Record<(typeof LAYERS)[number], string>;
export type Brush = (cell: Symbols) => Partial<Symbols>;

export const PLAIN: Symbols = { layout: '.', jelly: '.', frosting: '.', locks: '.', specials: '.' };
const SCORE_GOAL: Goal = { type: 'score', target: 5000 };

export function symbolsAt(level: Level, [row, col]: Position): Symbols {
  const pairs = LAYERS.map((layer) => [layer, level[layer]?.at(row)?.at(col) ?? '.']);
  return Object.fromEntries(pairs) as Symbols;
}

export function isClosed(symbol: string): boolean {
  return symbol === '#' || symbol === '-';
}

/** The first jelly or ingredient brings its goal, and the last one takes it away. */
function mendGoals(old: Level, level: LevelFile): Goal[] {
  const ingredients = ({ layout }: LevelFile): number =>
    (layout?.join('').split('@').length ?? 1) - 1;
  const goals = level.goals.filter((goal) => {
    if (goal.type === 'jelly') return level.jelly !== undefined;
    if (goal.type === 'collect') return goal.color <= level.colors;
    return goal.type !== 'ingredients' || ingredients(level) > 0;
  });
  if (level.jelly && !old.jelly) goals.push({ type: 'jelly' });
  if (ingredients(level) && !ingredients(old))
    goals.push({ type: 'ingredients', target: ingredients(level) });
  return goals.length > 0 ? goals : [SCORE_GOAL];
}

function redraw(
  old: Level,
  fields: Partial<Level>,
  cellAt: (cell: Position) => Symbols,
): LevelFile {
  const { rows, cols } = { ...old, ...fields };
  const cells = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => cellAt([row, col])),
  );
  const layers = LAYERS.map((layer) => {
    const lines = cells.map((line) => line.map((cell) => cell[layer]).join(''));
    return [layer, layer === 'layout' || /[^.]/.test(lines.join('')) ? lines : undefined];
  });
  const inPlay = (list?: readonly Position[]): Position[] | undefined =>
    list?.filter(([row, col]) => !isClosed(cells.at(row)?.at(col)?.layout ?? '#'));
  const level = {
    ...old,
    ...fields,
    ...(Object.fromEntries(layers) as Partial<Level>),
    spawners: inPlay(old.spawners),
    exits: inPlay(old.exits),
  };
  return { ...level, goals: mendGoals(old, level) };
}

export function paintLevel(level: Level, cells: readonly Position[], brush: Brush): LevelFile {
  const painted = new Set(cells.map(String));
  return redraw(level, {}, (cell) => {
    const symbols = symbolsAt(level, cell);
    return painted.has(String(cell)) ? { ...symbols, ...brush(symbols) } : symbols;
  });
}

/** Spawners and exits go back to their defaults, which follow the new outline. */
export function resizeLevel(level: Level, [rows, cols]: Shape): LevelFile {
  const refill = cols === level.cols ? level.refill : undefined;
  const resized = redraw(level, { rows, cols, refill }, (cell) => symbolsAt(level, cell));
  return { ...resized, spawners: undefined, exits: undefined };
}

export function recolorLevel(level: Level, colors: number): LevelFile {
  return redraw(level, { colors, colorWeights: undefined, refill: undefined }, (cell) => {
    const symbols = symbolsAt(level, cell);
    return parseInt(symbols.layout, 36) > colors ? { ...symbols, layout: '.' } : symbols;
  });
}

/** A target of 0 takes the goal away. */
export function aimLevel(level: Level, target: number): LevelFile {
  const others = level.goals.filter(({ type }) => type !== 'score');
  return { ...level, goals: target > 0 ? [...others, { type: 'score', target }] : others };
}
