/** GIF's LZW, fed a line at a time, so that a large frame is neither held nor waited for. */
import { join } from './bytes';

const MAX_CODES = 4096;
const SLOT_BITS = 14;
const BLOCK = 255;

export class Lzw {
  private readonly clear: number;
  private readonly blocks: Uint8Array[];
  /** Open addressing. A slot is `(prefix << 8 | pixel) << 12 | code`, or 0 when free. */
  private readonly slots = new Int32Array(1 << SLOT_BITS);
  private block = new Uint8Array(1 + BLOCK);
  private nextCode: number;
  private prefix = -1;
  private bits = 0;
  private bitCount = 0;

  /** `depth` is the bits of a pixel, from 2 to 8. */
  constructor(depth: number) {
    this.clear = 1 << depth;
    this.nextCode = this.clear + 2;
    this.blocks = [Uint8Array.of(depth)];
    this.emit(this.clear);
  }

  push(pixels: Uint8Array): void {
    const { slots } = this;
    let at = 0;
    let prefix = this.prefix < 0 ? pixels[at++] : this.prefix;
    for (; at < pixels.length; at++) {
      const key = (prefix << 8) | pixels[at];
      let slot = Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);
      while (slots[slot] !== 0 && slots[slot] >>> 12 !== key) slot = (slot + 1) % (1 << SLOT_BITS);
      if (slots[slot] !== 0) {
        prefix = slots[slot] & (MAX_CODES - 1);
        continue;
      }
      this.emit(prefix);
      prefix = pixels[at];
      if (this.nextCode < MAX_CODES) slots[slot] = (key << 12) | this.nextCode++;
      else {
        this.emit(this.clear);
        slots.fill(0);
        this.nextCode = this.clear + 2;
      }
    }
    this.prefix = prefix;
  }

  /** The frame's data: its depth, its blocks and their terminator. */
  finish(): Uint8Array {
    this.emit(this.prefix);
    // The decoder adds an entry after the last code too, and may widen its codes for it.
    if (this.nextCode < MAX_CODES) this.nextCode++;
    this.emit(this.clear + 1);
    if (this.bitCount > 0) this.writeByte(this.bits);
    const [length] = this.block;
    if (length > 0) this.blocks.push(this.block.subarray(0, 1 + length));
    return join([...this.blocks, Uint8Array.of(0)]);
  }

  private emit(code: number): void {
    this.bits |= code << this.bitCount;
    this.bitCount += 32 - Math.clz32(this.nextCode - 1);
    for (; this.bitCount >= 8; this.bitCount -= 8) {
      this.writeByte(this.bits);
      this.bits >>>= 8;
    }
  }

  private writeByte(byte: number): void {
    this.block[++this.block[0]] = byte;
    if (this.block[0] < BLOCK) return;
    this.blocks.push(this.block);
    this.block = new Uint8Array(1 + BLOCK);
  }
}
