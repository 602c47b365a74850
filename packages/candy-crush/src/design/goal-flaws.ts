/** Why a goal can never be met, or only by luck. */
import { counts, type GoalRow } from '../engine/goals';
import { entriesOf } from '../engine/ingredients';
import { COLOR_BITS, PIECE } from '../engine/pieces';
import type { Flaw } from './findings';
import type { Drawn, Reach } from './reach';

type GoalFlaw = Omit<Flaw, 'field'>;

const cellsOf = (tiles: readonly Drawn[]): number[] => tiles.map(({ at }) => at);

function* scoreFlaws({ terrain, present }: Reach, goal: GoalRow): Generator<GoalFlaw> {
  if (present.some(({ points, declared }) => points > 0 || declared.madeBy?.points)) return;
  if ((terrain.mechanics.start?.score ?? 0) >= goal.target) return;
  yield { certain: true, code: 'no-points', text: 'Nothing scores a point. Raise "scoring".' };
}

function* collectFlaws(reach: Reach, { color, target, start }: GoalRow): Generator<GoalFlaw> {
  const { terrain, drawn } = reach;
  const isInBag = terrain.bag.includes(color);
  const refills = terrain.flow.spawners.includes(1);
  const wanted = target - start;
  if (wanted <= 0 || (isInBag && refills)) return;
  const pieces = drawn.filter(({ tile }) => tile.plane === PIECE && tile.declared.colored);
  const given = pieces.filter(({ word }) =>
    [color, isInBag ? 0 : color].includes(word & COLOR_BITS),
  );
  const count =
    given.length + (refills ? terrain.scripts.flat().filter((each) => each === color).length : 0);
  const { tiles, cannons, legend } = terrain.mechanics;
  const isClassic = !tiles && !cannons && !legend && terrain.leastGroup === 0;
  if (
    count >= wanted ||
    terrain.cannons.some((cannon) => cannon?.load.some((word) => (word & COLOR_BITS) === color))
  )
    return;
  // A special counts again when it goes. To make one takes four of the pieces, locks and second
  // blasts of a colour, which are three to a piece at most, and gives two back.
  const certain = !reach.colors.has(color) || (isClassic && count + 1.5 * count < wanted);
  const [cause, fix] = refills
    ? [`Colour ${color} has a weight of 0`, 'Give it a weight in "colorWeights"']
    : ['Nothing refills the board', 'Add "spawners"'];
  const text = `${cause}, so there are at most ${count} candies of colour ${color} for the ${wanted} wanted. ${fix}, or change the goal.`;
  yield { certain, code: 'too-few', text };
}

/** For tiles that only an exit takes, and that only follow one another in. */
function* exitFlaws(reach: Reach, goal: GoalRow, own: readonly Drawn[]): Generator<GoalFlaw> {
  const { terrain } = reach;
  const { flow, cells, leastGroup } = terrain;
  const wanted = goal.target ? goal.target - goal.start : own.length;
  if (flow.exits.length === 0) {
    yield {
      certain: true,
      code: 'no-exit',
      text: 'The board has no exit. Name some cells in "exits".',
    };
    return;
  }
  const swaps = leastGroup === 0 && own.some(({ tile }) => tile.declared.swaps);
  const isOpen = new Map<number, boolean>();
  const getsOut = (from: number): boolean => {
    if (!isOpen.has(from)) {
      const reached = reach.spread([from], swaps);
      isOpen.set(
        from,
        flow.exits.some((exit) => reached.has(exit)),
      );
    }
    return isOpen.get(from) as boolean;
  };
  const stuck = own.filter(({ at }) => !getsOut(at));
  if (stuck.length > 0) {
    // A stuck one counts towards the supply, so none comes in its place.
    const text =
      'The ingredient at {} has no way to an exit. Move it, open a way, or add to "exits".';
    yield {
      certain: own.length - stuck.length < wanted,
      code: 'walled-in',
      cells: cellsOf(stuck),
      text,
    };
  }
  if (own.length >= wanted) return;
  const chosen = entriesOf(terrain);
  const entries = chosen.length > 0 ? chosen : cells.filter((at) => flow.spawners[at]);
  const lost = entries.filter((at) => !getsOut(at));
  if (entries.length === 0) {
    const text = `${wanted} ingredients are wanted, the board has ${own.length}, and no spawner brings more. Draw more, lower the target, or add "spawners".`;
    yield { certain: true, code: 'too-few', text };
  } else if (lost.length > 0) {
    const fix =
      terrain.level.version === 1
        ? 'Write "version": 2, which chooses the entries that have one'
        : 'Leave those out of "entries"';
    const text = `The next ingredient can come in at {}, with no way to an exit. ${fix}, or add to "exits".`;
    yield { certain: lost.length === entries.length, code: 'dead-entry', cells: lost, text };
  }
}

function* tileFlaws(reach: Reach, goal: GoalRow): Generator<GoalFlaw> {
  const { terrain, arriving } = reach;
  const tiles = terrain.tiles.filter(({ index }) => goal.tiles[index]);
  const name = tiles.length === 1 ? tiles[0].declared.name : 'such tile';
  const mayCount = ({ word, tile }: Drawn): boolean =>
    counts(goal, word) ||
    (tile.declared.colored && counts(goal, word & COLOR_BITS ? 0 : word | goal.color));
  const own = reach.drawn.filter(mayCount);
  const comes = tiles.some((tile) => arriving.has(tile));
  const wanted = goal.target - goal.start;
  if (goal.target > 0 && wanted <= 0) return;
  if (own.length === 0 && !comes) {
    const text = `There is no ${name} on the board, and nothing brings one. Draw some, or remove this goal.`;
    if (goal.start === 0 || wanted > 0)
      yield { certain: goal.target > 0 && goal.color === 0, code: 'too-few', text };
    return;
  }
  if (tiles.some(({ declared }) => declared.exits)) {
    const onlyExit = tiles.every(
      (tile) => tile.causes === 0 && !reach.canGo({ at: 0, tile, word: 0 }, true),
    );
    for (const flaw of comes || !onlyExit ? [] : exitFlaws(reach, goal, own)) {
      yield { ...flaw, certain: flaw.certain && goal.color === 0 };
    }
    return;
  }
  const canBlast = reach.canBlast();
  const safe = own.filter((each) => !reach.canGo(each, canBlast));
  const hard = own.filter((each) => !safe.includes(each) && !reach.canGo(each, false));
  const isShort = goal.target === 0 || (!comes && own.length - safe.length < wanted);
  if (safe.length > 0) {
    const text = `Nothing can hit the ${name} at {}. Move it, open the cells around it, or change its "hitBy".`;
    yield {
      certain: isShort && goal.color === 0,
      code: 'out-of-reach',
      cells: cellsOf(safe),
      text,
    };
  } else if (goal.target > 0 && isShort) {
    const text = `${wanted} are wanted, the board has ${own.length}, and nothing brings more. Draw more, add a cannon, or lower the target.`;
    yield { certain: goal.color === 0, code: 'too-few', text };
  }
  // An aimed blast is a fair way to reach a cell, and so is a tile that is meant for blasts alone.
  const isAimed = reach.present.some(({ blasts }) => blasts.some(({ aim }) => aim));
  const unfair = hard.filter(({ tile }) => tile.declared.hitBy.some((cause) => cause !== 'blast'));
  if (unfair.length > 0 && !isAimed) {
    const text = `No match can reach the ${name} at {}, so only a blast can. If that is not meant, move it or open the cells around it.`;
    yield { code: 'blast-only', cells: cellsOf(unfair), text };
  }
}

export function* goalFlaws(reach: Reach): Generator<Flaw> {
  for (const goal of reach.terrain.goals) {
    const find =
      goal.type === 'score' ? scoreFlaws : goal.type === 'collect' ? collectFlaws : tileFlaws;
    for (const flaw of find(reach, goal)) yield { ...flaw, field: `goals[${goal.index}]` };
  }
}
