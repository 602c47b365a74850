/** What two swapped specials do, or a colour bomb and a candy. */
import type { Board } from './board';
import { blast, blastColor, spend } from './hits';
import {
  ARMED_LARGE,
  BOMB,
  COLOR_BITS,
  KIND_BITS,
  PLAIN,
  STRIPED_COLUMN,
  STRIPED_ROW,
  WRAPPED,
} from './pieces';

/** Turns the free plain candies of a colour into specials. Stripes alternate like a chessboard. */
function convert(board: Board, color: number, kind: number): void {
  const { pieces, covers, terrain } = board;
  for (const at of terrain.cells) {
    if (pieces[at] !== color || covers[at] !== 0) continue;
    const odd = (terrain.rowOf[at] + terrain.colOf[at]) % 2 === 1;
    pieces[at] |= kind === WRAPPED ? WRAPPED : odd ? STRIPED_COLUMN : STRIPED_ROW;
    board.observer?.create(at);
  }
}

function fireBomb(board: Board, bomb: number, partner: number): void {
  const color = board.pieces[partner] & COLOR_BITS;
  const kind = board.pieces[partner] & KIND_BITS;
  spend(bomb);
  if (kind !== PLAIN) convert(board, color, kind);
  blastColor(board, bomb, color);
}

/** Two bombs, or two of the other specials. The blast centres on the target cell. */
function fireTogether(board: Board, from: number, to: number): void {
  const first = board.pieces[from] & KIND_BITS;
  const second = board.pieces[to] & KIND_BITS;
  spend(from);
  spend(to);
  if (first === BOMB) blast(board, to, 'board');
  else if (first !== WRAPPED && second !== WRAPPED) blast(board, to, 'cross');
  else if (first !== second) blast(board, to, 'large-cross');
  else {
    board.pieces[to] += ARMED_LARGE - WRAPPED;
    board.armed++;
    blast(board, to, 'large-square');
  }
}

export function firePairing(board: Board, from: number, to: number): void {
  const { pieces } = board;
  if ((pieces[from] === BOMB) === (pieces[to] === BOMB)) fireTogether(board, from, to);
  else if (pieces[from] === BOMB) fireBomb(board, from, to);
  else fireBomb(board, to, from);
}
