/** A PNG as a mask: a pixel is a cell. Light pixels are live; dark and transparent ones are sinks. */
import { GridfallError, isGridfallError, type Grid } from '@gridfall/grid-core';
import { asJob, inSlices, type Work } from '@gridfall/grid-core/internal';
import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import { PNG } from 'pngjs';
import { runJobAsync, type RunOptions } from '../run-job';

const MAX_PIXELS = 4096 * 4096;
const SIGNATURE_BYTES = 8;
const HEADER = { type: 12, width: 16, height: 20, depth: 24, colorType: 25, interlace: 28 };
const CHANNELS: Partial<Record<number, number>> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const LAST_FILTER = 4;
/** The passes of an interlaced PNG: first column, first row, and the steps across and down. */
const PASSES = ['0088', '4088', '0448', '2044', '0224', '1022', '0112'];
const HALF = 128;

/** The file up to its end marker, and its compressed pixels. */
function split(bytes: Buffer): { file: Buffer; pixels: Buffer } {
  const parts: Buffer[] = [];
  for (let at = SIGNATURE_BYTES; ;) {
    const end = at + 12 + bytes.readUInt32BE(at);
    const type = bytes.toString('latin1', at + 4, at + 8);
    if (type === 'IDAT') parts.push(bytes.subarray(at + 8, end - 4));
    if (type === 'IEND') return { file: bytes.subarray(0, end), pixels: Buffer.concat(parts) };
    at = end;
  }
}

/** The bytes of each stored line, with the one that names its filter. */
function lineLengths(width: number, height: number, bits: number, interlaced: boolean): number[] {
  return (interlaced ? PASSES : ['0011']).flatMap((pass) => {
    const [left, top, across, down] = Array.from(pass, Number);
    const [cols, rows] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
    return cols > 0 && rows > 0
      ? new Array<number>(rows).fill(1 + Math.ceil((cols * bits) / 8))
      : [];
  });
}

async function decode(bytes: Buffer): Promise<PNG> {
  if (bytes.toString('latin1', HEADER.type, HEADER.width) !== 'IHDR') throw new Error('No header');
  const [width, height] = [bytes.readUInt32BE(HEADER.width), bytes.readUInt32BE(HEADER.height)];
  if (width * height > MAX_PIXELS) {
    const reason = `is ${width}x${height} pixels, and a PNG mask may have at most 4096x4096`;
    throw new GridfallError('limit', `This ${reason}. Shrink it, or give the mask as a matrix.`);
  }
  // The decoder inflates without any bound, and throws where none can catch it at a bad line.
  const { file, pixels } = split(bytes);
  const bits = Math.min(16, bytes[HEADER.depth]) * (CHANNELS[bytes[HEADER.colorType]] ?? 0);
  const lengths = lineLengths(width, height, bits, bytes[HEADER.interlace] === 1);
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const lines = await promisify(inflate)(pixels, { maxOutputLength: total + 64 });
  if (total === 0 || lines.length < total) throw new Error('Too few pixels');
  let start = 0;
  for (const length of lengths) {
    if (lines[start] > LAST_FILTER) throw new Error('No such filter');
    start += length;
  }
  return new Promise((resolve, reject) => {
    const picture = new PNG();
    picture.on('parsed', () => resolve(picture)).on('error', reject);
    picture.end(file);
  });
}

/** 1 for each opaque pixel that is brighter than `least`. */
function* mark(rgba: Buffer, least: number): Work<Uint8Array> {
  const cells = new Uint8Array(rgba.length / 4);
  yield* inSlices(cells.length, (from, to) => {
    for (let at = 4 * from; at < 4 * to; at += 4) {
      const brightness = 0.299 * rgba[at] + 0.587 * rgba[at + 1] + 0.114 * rgba[at + 2];
      if (rgba[at + 3] >= HALF && brightness > least) cells[at / 4] = 1;
    }
  });
  return cells;
}

function* toCells(rgba: Buffer): Work<Uint8Array> {
  const light = yield* mark(rgba, HALF - 0.5);
  if (light.includes(1)) return light;
  // With no light pixel, it is a dark shape on nothing, or else a dim one on black.
  const opaque = yield* mark(rgba, -1);
  return opaque.includes(0) ? opaque : yield* mark(rgba, 0);
}

export async function pngMask(bytes: Uint8Array, options: RunOptions): Promise<Grid> {
  let picture: PNG;
  try {
    picture = await decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch (error) {
    if (isGridfallError(error)) throw error;
    throw new GridfallError('bad-file', 'This is a damaged or unfinished PNG. Save it again.');
  }
  const data = await runJobAsync(asJob(toCells(picture.data)), options);
  if (!data.includes(1)) {
    throw new GridfallError(
      'bad-file',
      'This PNG is all black or transparent. Paint the live cells white.',
    );
  }
  return { shape: [picture.height, picture.width], data };
}
