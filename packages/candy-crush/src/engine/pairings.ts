/** What a move fires by itself: two swapped pieces that pair, or one that a swap or a tap hits. */
import { fire } from './blasts';
import type { Board } from './board';
import { hit, spend, strikePlane } from './hit-queue';
import { pairingOf } from './legal';
import { COLOR_BITS, PIECE } from './pieces';
import { BY_BLAST, BY_SWAP, BY_TAP } from './tile-table';

/** `dragged` and `other` are where the two pieces are now. Returns false if they do not pair. */
function firePairing(board: Board, dragged: number, other: number): boolean {
  const { pieces } = board;
  const pairing = pairingOf(board, pieces[dragged], pieces[other]);
  if (!pairing) return false;
  const [own, partner] = pairing.isFirsts ? [dragged, other] : [other, dragged];
  if (pairing.blasts.length === 0) {
    strikePlane(board, other, PIECE);
    strikePlane(board, dragged, PIECE);
    return true;
  }
  if (pairing.spendsBoth) spend(board, other);
  const centre = pairing.spendsBoth ? dragged : own;
  spend(board, centre);
  fire(board, centre, pairing, pieces[own], 1, pieces[partner]);
  hit(board, partner, BY_BLAST, pieces[partner] & COLOR_BITS);
  return true;
}

/** After the exchange. */
export function fireSwap(board: Board, from: number, to: number): void {
  if (firePairing(board, to, from)) return;
  hit(board, to, BY_SWAP, 0);
  hit(board, from, BY_SWAP, 0);
}

/** Where nothing swaps, a tapped piece pairs with the first neighbour that also fires by a tap. */
export function fireTap(board: Board, at: number): void {
  const { pieces, terrain } = board;
  for (const side of terrain.leastGroup > 0 && board.canSwap(at) ? terrain.sides : []) {
    const fires = board.canSwap(at + side) && board.tileOf(pieces[at + side]).causes & BY_TAP;
    if (fires && firePairing(board, at, at + side)) return;
  }
  hit(board, at, BY_TAP, 0);
}
