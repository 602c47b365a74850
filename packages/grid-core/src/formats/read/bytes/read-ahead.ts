/**
 * Bytes taken from the source ahead of the reader. The reader asks for bytes deep inside its loops,
 * where it cannot pause; this way, all waiting for the source happens between its slices.
 */
import { HEAD_BYTES, PLACE_BYTES } from '../../../limits';

const BLOCK_BYTES = 2 ** 18;
/** The reader refills its window at most twice between pauses. */
const ENOUGH_BLOCKS = (2 * HEAD_BYTES) / BLOCK_BYTES + 2;
const CHUNKS_A_SLICE = 4096;

export class ReadAhead implements Iterator<Uint8Array, void> {
  /** The start of the input, in which `placeOf` looks a cell up. */
  readonly kept: Uint8Array[] = [];
  private readonly blocks: Uint8Array<ArrayBuffer>[] = [];
  private block = new Uint8Array(BLOCK_BYTES);
  private length = 0;
  private ended = false;
  /** The block that the reader holds, and those that it is done with. */
  private lent?: Uint8Array<ArrayBuffer>;
  private readonly spare: Uint8Array<ArrayBuffer>[] = [];

  constructor(private readonly chunks: Iterator<Uint8Array, void>) {}

  /** Takes from the source, and says whether the reader may go on. An empty chunk means "not yet". */
  fill(): boolean {
    for (let taken = 0; !this.ended && this.blocks.length < ENOUGH_BLOCKS; taken++) {
      if (taken === CHUNKS_A_SLICE) return false;
      const { done, value } = this.chunks.next();
      if (done) {
        this.ended = true;
        this.blocks.push(this.block.subarray(0, this.length));
      } else if (value.length === 0) return false;
      else this.append(value);
    }
    return true;
  }

  private append(chunk: Uint8Array): void {
    for (let start = 0; start < chunk.length;) {
      const piece = chunk.subarray(start, start + BLOCK_BYTES - this.length);
      this.block.set(piece, this.length);
      this.length += piece.length;
      start += piece.length;
      if (this.length < BLOCK_BYTES) break;
      this.blocks.push(this.block);
      this.block = this.spare.pop() ?? new Uint8Array(BLOCK_BYTES);
      this.length = 0;
    }
  }

  next(): IteratorResult<Uint8Array, void> {
    if (this.lent) this.spare.push(this.lent);
    this.lent = undefined;
    const value = this.blocks.shift();
    if (!value) {
      if (!this.ended) throw new Error('The reader ran past the bytes that were read ahead.');
      return { done: true, value };
    }
    if (this.kept.length * BLOCK_BYTES < PLACE_BYTES) this.kept.push(value);
    else this.lent = value;
    return { value };
  }
}
