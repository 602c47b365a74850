/** Independent decoders, which give a picture as rows of hex colours. */
import { GifReader } from 'omggif';
import { PNG } from 'pngjs';

export function hex(color: ArrayLike<number>) {
  return ((1 << 24) | (color[0] << 16) | (color[1] << 8) | color[2]).toString(16).slice(1);
}

function toRows(rgba: Uint8Array, width: number, height: number) {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => {
      const at = 4 * (y * width + x);
      return rgba[at + 3] === 255 ? hex([rgba[at], rgba[at + 1], rgba[at + 2]]) : 'clear';
    }),
  );
}

export function decodePng(bytes: Uint8Array) {
  const { data, width, height } = PNG.sync.read(Buffer.from(bytes));
  return toRows(data, width, height);
}

/** What a viewer shows after each frame, and for how many milliseconds. */
export function decodeGif(bytes: Uint8Array) {
  const reader = new GifReader(bytes);
  const screen = new Uint8Array(4 * reader.width * reader.height);
  return Array.from({ length: reader.numFrames() }, (_, frame) => {
    reader.decodeAndBlitFrameRGBA(frame, screen);
    const delay = 10 * reader.frameInfo(frame).delay;
    return { pixels: toRows(screen, reader.width, reader.height), delay };
  });
}
