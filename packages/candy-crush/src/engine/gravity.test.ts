import { Random } from '@gridfall/grid-core';
import { expect, it } from 'vitest';
import { randomLevel } from '../../test/games';
import { deal } from './deal';
import { settle } from './gravity';
import { nextPiece } from './refill';
import { terrainOf } from './terrain';

/** The plain twin: one piece at a time, looking at the whole board afresh after each. */
function settlePlainly(board) {
  const { pieces, covers, ids, terrain } = board;
  const { cells, above, stride, colOf, spawners } = terrain;
  const empties = () => cells.filter((at) => !pieces[at] && !covers[at]);
  for (;;) {
    const falling = empties().find((at) => board.isMovable(above[at]));
    const spawning = empties().find((at) => spawners[at]);
    const corner = (at) => [at - stride - 1, at - stride + 1].find((from) => board.isMovable(from));
    const sliding = empties().find(corner);
    if (falling) board.exchange(falling, above[falling]);
    else if (spawning)
      [pieces[spawning], ids[spawning]] = [nextPiece(board, colOf[spawning]), board.nextId++];
    else if (sliding) board.exchange(sliding, corner(sliding));
    else return;
  }
}

it('brings every piece to where its plain twin does', () => {
  for (let seed = 0; seed < 400; seed++) {
    const board = deal(terrainOf(randomLevel(seed)), seed);
    const { cells, colOf, cols } = board.terrain;
    const [random, disturbed, firstNew] = [new Random(seed), new Uint8Array(cols), board.nextId];
    for (const at of cells.filter((cell) => board.isMovable(cell) && random.below(4) === 0)) {
      board.pieces[at] = 0;
      disturbed[colOf[at]] = 1;
    }
    const twin = board.clone();
    settle(board, disturbed);
    settlePlainly(twin);
    // The twins draw new candies in different orders, so only their places are compared.
    const places = ({ pieces, ids }) =>
      cells.map((at) => (!pieces[at] ? 'empty' : ids[at] >= firstNew ? 'new' : ids[at]));
    expect(places(board), `Seed ${seed}`).toEqual(places(twin));
  }
});
