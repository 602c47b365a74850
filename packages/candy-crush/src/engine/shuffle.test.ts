import { Random } from '@gridfall/grid-core';
import { expect, it } from 'vitest';
import { draw } from '../../test/games';
import { deal } from './deal';
import { shuffle } from './shuffle';
import { terrainOf } from './terrain';

function isPlayable(board) {
  const { scanner } = board.terrain;
  return scanner.runs(board) === 0 && scanner.moves(board) > 0;
}

/** The plain twin: tries every arrangement. */
function canBeShuffled(board, [at, ...rest]) {
  if (at === undefined) return isPlayable(board);
  const tried = new Set();
  return [at, ...rest].some((other) => {
    if (tried.size === tried.add(board.pieces[other]).size) return false;
    board.exchange(at, other);
    const found = canBeShuffled(board, rest);
    board.exchange(at, other);
    return found;
  });
}

it('gives up on a small board only if no arrangement has a move and no run', () => {
  const outcomes = [];
  for (let seed = 0; seed < 700; seed++) {
    const random = new Random(seed);
    const [rows, cols] = [
      [1, 7],
      [2, 4],
      [3, 3],
      [4, 2],
    ][seed % 4];
    const symbols = ['11112', '1112#', '112233@', '1234567#'][random.below(4)];
    const cells = Array.from({ length: rows * cols }, () => symbols[random.below(symbols.length)]);
    const over = (marks) =>
      cells.map((cell) => (/\d/.test(cell) && marks[random.below(14)]) || '.');
    const lines = (list) => list.join('').replace(new RegExp(`.{${cols}}(?=.)`, 'g'), '$&/');
    const level = draw(lines(cells), {
      locks: lines(over('xx')),
      specials: lines(over(seed % 3 ? '' : '-b')),
    });
    const board = deal(terrainOf(level), seed);
    const locked = board.clone();
    const free = board.terrain.cells.filter(
      (at) => board.canSwap(at) && !board.tileOf(board.pieces[at]).declared.exits,
    );
    // A game shuffles only at rest, when its locked candies make no run.
    for (const at of free) locked.pieces[at] = 0;
    if (board.terrain.scanner.runs(locked) > 0) continue;

    const candies = () => board.terrain.cells.map((at) => `${board.ids[at]} ${board.pieces[at]}`);
    const [before, possible] = [candies(), canBeShuffled(board, free)];
    expect(shuffle(board), JSON.stringify(level)).toBe(possible);
    expect(possible ? isPlayable(board) : candies()).toEqual(possible || before);
    expect(candies().sort()).toEqual(before.sort());
    outcomes.push(possible);
  }
  expect(outcomes.filter(Boolean).length).toBeGreaterThan(100);
  expect(outcomes.filter((possible) => !possible).length).toBeGreaterThan(100);
});

it.each([
  [9, '112', true],
  [9, '1112', false],
  [64, '11231', true],
  [64, '1112', false],
])('is quick to an answer on a side of %i filled with %s', (side, colors, possible) => {
  const row = (_, at) => colors.repeat(side * side).slice(at * side, (at + 1) * side);
  const board = deal(terrainOf(draw(Array.from({ length: side }, row).join('/'))), 0);
  expect(shuffle(board)).toBe(possible);
  expect(isPlayable(board)).toBe(possible);
});
