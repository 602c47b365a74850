import { toRows } from '@gridfall/grid-core';
import { deflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../../test/sandbox';
import { readMask } from './read-mask';

async function read(contents: string | Uint8Array) {
  return toRows((await readMask(sandbox({ mask: contents }).path('mask'))).grid);
}

/** One row of pixels, each given as eight hex digits. */
function picture(pixels: string, colorType = 6) {
  const data = Buffer.from(pixels.replaceAll(' ', ''), 'hex');
  return PNG.sync.write({ width: data.length / 4, height: 1, data }, { colorType });
}

/** A grey or indexed picture with these raw lines, whatever its header promises. Its checksums are right. */
function forge(
  width: number,
  height: number,
  depth: number,
  interlace: number,
  lines: Uint8Array,
  palette?: Uint8Array,
) {
  const word = (value: number) => Buffer.from((value >>> 0).toString(16).padStart(8, '0'), 'hex');
  const chunk = (type: string, ...parts: Uint8Array[]) => {
    const body = Buffer.concat([Buffer.from(type), ...parts]);
    let crc = -1;
    for (const byte of body) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return Buffer.concat([word(body.length - 4), body, word(~crc)]);
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk(
      'IHDR',
      word(width),
      word(height),
      Uint8Array.of(depth, palette ? 3 : 0, 0, 0, interlace),
    ),
    ...(palette ? [chunk('PLTE', palette)] : []),
    chunk('IDAT', deflateSync(lines)),
    chunk('IEND'),
  ]);
}

describe('a matrix', () => {
  test('is read in any form', async () => {
    expect(await read('[[0,1],[1,1]]')).toEqual([
      [0, 1],
      [1, 1],
    ]);
  });

  test('is refused at a cell above 1', async () => {
    await expect(read('0 1\n1 7\n')).rejects.toThrow(/^2:3: .* not 7/);
  });
});

describe('a PNG', () => {
  test.each([0, 2, 4, 6])('of colour type %i is live where it is light', async (colorType) => {
    expect(await read(picture('000000ff ffffffff 707070ff 909090ff', colorType))).toEqual([
      [0, 1, 0, 1],
    ]);
  });

  test.each([
    [
      'indexed',
      forge(3, 1, 1, 0, Uint8Array.of(0, 0b0100_0000), Uint8Array.of(0, 0, 0, 255, 255, 255)),
    ],
    ['16 bits deep', forge(3, 1, 16, 0, Uint8Array.of(0, 0, 255, 255, 0, 0, 0))],
    ['interlaced', forge(3, 1, 8, 1, Uint8Array.of(0, 0, 0, 0, 0, 255))],
    ['white on nothing', picture('ffffff00 ffffffff ffffff10')],
    ['black on nothing', picture('00000000 000000ff 00000000')],
    ['0 and 1 in grey', picture('000000ff 010101ff 000000ff', 0)],
    [
      'followed by other bytes',
      Buffer.concat([picture('000000ff ffffffff 000000ff'), Buffer.from('\n')]),
    ],
  ])('may be %s', async (_, bytes) => {
    expect(await read(bytes)).toEqual([[0, 1, 0]]);
  });

  test('lets the event loop run while it is decoded', async () => {
    const bytes = forge(1024, 1024, 8, 0, new Uint8Array(1025 * 1024).fill(1));
    let turned = false;
    setImmediate(() => (turned = true));
    const { shape } = (await readMask({ name: 'mask', bytes })).grid;
    expect([shape, turned]).toEqual([[1024, 1024], true]);
  });

  test.each([
    ['all black', picture('000000ff'), /Paint the live cells white/],
    ['cut short', picture('ffffffff').subarray(0, 50), /damaged/],
    ['only a signature', picture('ffffffff').subarray(0, 8), /damaged/],
    ['short of pixels', forge(2, 2, 8, 0, Uint8Array.of(0, 255, 255)), /damaged/],
    ['short of interlaced pixels', forge(8, 8, 8, 1, new Uint8Array(78)), /damaged/],
    ['whole, interlaced and black', forge(8, 8, 8, 1, new Uint8Array(79)), /all black/],
    ['of no known filter', forge(1, 1, 8, 0, Uint8Array.of(9, 255)), /damaged/],
    ['far more data than pixels', forge(1, 1, 8, 1, new Uint8Array(1e6)), /damaged/],
    ['huge', forge(60_000, 60_000, 8, 0, Uint8Array.of(0)), /at most 4096x4096/],
    ['really a JPEG', Uint8Array.of(0xff, 0xd8, 0xff, 0xe0), /is a JPEG/],
  ])('is refused when %s', async (_, bytes, message) => {
    await expect(read(bytes)).rejects.toThrow(message);
  });
});
