import type { GridInput } from '@gridfall/grid-core';
import { Field, isRecord, jsonField, openGrid } from '@gridfall/grid-core/internal';
import { readCells, readLayers, readLayout, readRefill, readShape } from './layers';
import { levelOfMatrix } from './matrix';
import { readMeta } from './meta';
import { INGREDIENT_SYMBOL, MAX_COLORS, MAX_MOVES, MAX_POINTS, MIN_COLORS } from './types';
import type { Goal, Level, Scoring } from './types';

export const LEVEL_KEYS = [
  '$schema',
  'version',
  'name',
  'rows',
  'cols',
  'colors',
  'moves',
  'goals',
  'layout',
  'jelly',
  'frosting',
  'locks',
  'specials',
  'spawners',
  'exits',
  'colorWeights',
  'refill',
  'scoring',
  'stars',
  'meta',
];

const DEFAULT_SCORING: Scoring = {
  candy: 20,
  striped: 120,
  wrapped: 200,
  bomb: 200,
  jelly: 100,
  frosting: 20,
  lock: 20,
  ingredient: 1000,
  spareMove: 0,
};

const TOO_FEW_COLORS = 'With fewer than three colours, refills make runs for ever.';

/** Levels that came out of `parseLevel`. They are frozen, so they need no second check. */
const checked = /* @__PURE__ */ new WeakSet<object>();

function readColors(field: Field): number {
  if (field.value === 1 || field.value === 2) field.fail(`${TOO_FEW_COLORS} Write 3 or more.`);
  return field.whole(MIN_COLORS, MAX_COLORS);
}

function readWeights(field: Field, colors: number): number[] | undefined {
  if (!field.given) return undefined;
  const weights = field
    .items(`a list of ${colors} weights, one for each colour`, colors, colors)
    .map((item) => item.whole(0, 1000));
  if (weights.filter(Boolean).length >= MIN_COLORS) return weights;
  return field.fail(`${TOO_FEW_COLORS} Give at least three a weight above 0.`);
}

function readGoal(field: Field, level: Pick<Level, 'colors' | 'layout' | 'jelly'>): Goal {
  field.only(['type', 'color', 'target']);
  const type = field.get('type').choice(['score', 'collect', 'jelly', 'ingredients']);
  const [color, target] = [field.get('color'), field.get('target')];
  if (type !== 'collect' && color.given) color.fail('Only "collect" takes a colour. Remove it.');
  if (type === 'jelly') {
    if (target.given) target.fail('This goal is all the jelly on the board. Remove the target.');
    if (level.jelly?.some((line) => /[1-9]/.test(line))) return { type };
    field.fail('The board has no jelly. Draw some in "jelly", or remove this goal.');
  }
  if (type === 'ingredients' && !level.layout.join('').includes(INGREDIENT_SYMBOL)) {
    field.fail('The board has no ingredient. Draw one as "@" in "layout", or remove this goal.');
  }
  if (type !== 'collect') return { type, target: target.whole(1) };
  return { type, color: color.whole(1, level.colors), target: target.whole(1) };
}

function readScoring(field: Field): Scoring {
  if (field.given) field.only(Object.keys(DEFAULT_SCORING));
  const scoring = { ...DEFAULT_SCORING };
  for (const key of Object.keys(scoring) as (keyof Scoring)[]) {
    if (field.given && field.get(key).given) scoring[key] = field.get(key).whole(0, MAX_POINTS);
  }
  return scoring;
}

function readStars(field: Field): number[] | undefined {
  if (!field.given) return undefined;
  let last = 0;
  return field.items('a list of up to 10 rising scores', 0, 10).map((item) => {
    last = item.whole(last + 1);
    return last;
  });
}

function freeze(value: unknown): void {
  if (typeof value !== 'object' || value === null) return;
  Object.values(Object.freeze(value)).forEach(freeze);
}

function readFields(root: Field): Level {
  const version = root.get('version');
  if (typeof version.value === 'number' && version.value > 1) {
    version.fail(`This release reads levels of version 1, not ${version.value}. Update Gridfall.`);
  }
  root.only(LEVEL_KEYS, ' Your own data goes in "meta".');
  if (version.value !== 1) version.expected('"version": 1');
  const [rows, cols] = readShape(root);
  const colors = readColors(root.get('colors'));
  const layout = readLayout(root.get('layout'), [rows, cols], colors);
  const layers = readLayers(root, layout);
  const [schema, name, meta] = ['$schema', 'name', 'meta'].map((key) => root.get(key));
  return {
    $schema: schema.given ? schema.text() : undefined,
    version: 1,
    name: name.given ? name.text() : undefined,
    rows,
    cols,
    colors,
    moves: root.get('moves').whole(1, MAX_MOVES),
    goals: root
      .get('goals')
      .items('a list of 1 to 40 goals, such as [{ "type": "score", "target": 5000 }]', 1, 40)
      .map((goal) => readGoal(goal, { colors, layout, ...layers })),
    layout,
    ...layers,
    spawners: readCells(root.get('spawners'), layout),
    exits: readCells(root.get('exits'), layout),
    colorWeights: readWeights(root.get('colorWeights'), colors),
    refill: readRefill(root.get('refill'), cols, colors),
    scoring: readScoring(root.get('scoring')),
    stars: readStars(root.get('stars')),
    meta: meta.given ? readMeta(meta) : undefined,
  };
}

/** Checks a level that may lie within another document, and freezes it. */
export function readLevel(field: Field): Level {
  if (checked.has(field.value as object)) return field.value as Level;
  const entries = Object.entries(readFields(field));
  const level = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  freeze(level);
  checked.add(level);
  return level as unknown as Level;
}

function isMatrix(input: unknown): input is GridInput {
  if (typeof input === 'string' || Array.isArray(input)) return true;
  return isRecord(input) && 'data' in input && !('version' in input);
}

/**
 * Checks a level: an object, its JSON text, or a bare matrix of colours. An error names the field
 * and the fix.
 *
 * @throws `bad-level`, with the line and column if it was text; `limit` past 64×64 cells.
 * @example
 * parseLevel({ version: 1, rows: 9, cols: 9, colors: 6, moves: 30, goals: [{ type: 'score', target: 5000 }] });
 */
export function parseLevel(input: unknown): Level {
  if (isRecord(input) && checked.has(input)) return input as unknown as Level;
  const isText = typeof input === 'string' && !/^\s*\{/.test(input);
  const root = isText ? undefined : jsonField(input, 'level', 'bad-level');
  const value = root ? root.value : input;
  if (root && !isMatrix(value)) return readLevel(root);
  return parseLevel(levelOfMatrix(openGrid(value as GridInput).grid));
}
