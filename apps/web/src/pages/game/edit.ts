/** Changes to a level file, each of which also mends the fields that it would leave at odds. */
import type { Goal, Level, LevelFile } from '@gridfall/candy-crush';
import type { Position, Shape } from '@gridfall/grid-core';
import { isEqual } from '../../document/state';
import type { Setup } from './setup';

const LAYERS = ['layout', 'jelly', 'frosting', 'locks', 'specials'] as const;

/** A cell's symbol in each layer, where `.` is the default. */
export type Symbols = Record<(typeof LAYERS)[number], string>;
export type Brush = (cell: Symbols) => Partial<Symbols>;

export const PLAIN: Symbols = { layout: '.', jelly: '.', frosting: '.', locks: '.', specials: '.' };
const SCORE_GOAL: Goal = { type: 'score', target: 5000 };

export const BLANK_LEVEL: LevelFile = {
  version: 1,
  rows: 8,
  cols: 8,
  colors: 5,
  moves: 20,
  goals: [SCORE_GOAL],
};

export interface Edited<Kind extends LevelFile = LevelFile> {
  readonly level: Kind;
  readonly editor?: Setup['editor'];
}

export function symbolsAt(level: Level, [row, col]: Position): Symbols {
  const pairs = LAYERS.map((layer) => [layer, level[layer]?.at(row)?.at(col) ?? '.']);
  return Object.fromEntries(pairs) as Symbols;
}

export function isClosed(symbol: string): boolean {
  return symbol === '#' || symbol === '-';
}

export function countIngredients({ layout }: LevelFile): number {
  return (layout?.join('').split('@').length ?? 1) - 1;
}

/** Gives a level these goals, or a spare one if there are none. */
export function withGoals({ level, editor }: Edited, goals: readonly Goal[]): Edited {
  const hasSpareGoal = goals.length === 0 || undefined;
  return {
    level: { ...level, goals: hasSpareGoal ? [SCORE_GOAL] : goals },
    editor: { ...editor, hasSpareGoal },
  };
}

/** The goals that somebody has asked for. */
export function chosenGoals({ level, editor }: Edited): readonly Goal[] {
  return editor?.hasSpareGoal && isEqual(level.goals, [SCORE_GOAL]) ? [] : level.goals;
}

/** The first jelly or ingredient brings its goal, each ingredient counts in it, and the last one takes it away. */
function mendGoals(old: Edited, level: LevelFile): Goal[] {
  const [before, after] = [countIngredients(old.level), countIngredients(level)];
  const goals = chosenGoals(old).flatMap((goal): Goal[] => {
    if (goal.type === 'jelly') return level.jelly ? [goal] : [];
    if (goal.type === 'collect') return goal.color <= level.colors ? [goal] : [];
    if (goal.type !== 'ingredients') return [goal];
    return after > 0 ? [{ ...goal, target: Math.max(goal.target + after - before, 1) }] : [];
  });
  if (level.jelly && !old.level.jelly) goals.push({ type: 'jelly' });
  if (after && !before) goals.push({ type: 'ingredients', target: after });
  return goals;
}

function redraw(
  edited: Edited<Level>,
  fields: Partial<Level>,
  cellAt: (cell: Position) => Symbols,
): Edited {
  const old = edited.level;
  const { rows, cols } = { ...old, ...fields };
  const cells = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => cellAt([row, col])),
  );
  const layers = LAYERS.map((layer) => {
    const lines = cells.map((line) => line.map((cell) => cell[layer]).join(''));
    return [layer, layer === 'layout' || /[^.]/.test(lines.join('')) ? lines : undefined];
  });
  const isOpen = ([row, col]: Position): boolean =>
    !isClosed(cells.at(row)?.at(col)?.layout ?? '#');
  const [spawners, exits] = (['spawners', 'exits'] as const).map((key) => {
    const all = old[key] && [...old[key], ...(edited.editor?.[key] ?? [])];
    const distinct = all && [...new Map(all.map((cell) => [String(cell), cell])).values()];
    return { open: distinct?.filter(isOpen), covered: distinct?.filter((cell) => !isOpen(cell)) };
  });
  const level = {
    ...old,
    ...fields,
    ...(Object.fromEntries(layers) as Partial<Level>),
    spawners: spawners.open,
    exits: exits.open,
  };
  return withGoals(
    { level, editor: { spawners: spawners.covered, exits: exits.covered } },
    mendGoals(edited, level),
  );
}

export function paintLevel(old: Edited<Level>, cells: readonly Position[], brush: Brush): Edited {
  const painted = new Set(cells.map(String));
  return redraw(old, {}, (cell) => {
    const symbols = symbolsAt(old.level, cell);
    return painted.has(String(cell)) ? { ...symbols, ...brush(symbols) } : symbols;
  });
}

/** Spawners and exits go back to their defaults, which follow the new outline. */
export function resizeLevel({ level, editor }: Edited<Level>, [rows, cols]: Shape): Edited {
  const refill = cols === level.cols ? level.refill : undefined;
  const plain = { level: { ...level, spawners: undefined, exits: undefined }, editor };
  return redraw(plain, { rows, cols, refill }, (cell) => symbolsAt(level, cell));
}

export function recolorLevel(old: Edited<Level>, colors: number): Edited {
  return redraw(old, { colors, colorWeights: undefined, refill: undefined }, (cell) => {
    const symbols = symbolsAt(old.level, cell);
    return parseInt(symbols.layout, 36) > colors ? { ...symbols, layout: '.' } : symbols;
  });
}
