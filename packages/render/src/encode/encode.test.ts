import { runJob } from '@gridfall/grid-core';
import fc from 'fast-check';
import { inflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { decodeGif, decodePng, hex } from '../../test/decode';
import { gif, gifJob, Painter, png, pngChunks, pngJob, svg } from '../index';

/** The plain twin of the encoders: a square of the painter's colour for each cell. */
function plain(rows: number[][], scale: number, painter: Painter) {
  const indices = painter.indices(rows);
  const cols = rows[0].length;
  return Array.from({ length: rows.length * scale }, (_, y) =>
    Array.from({ length: cols * scale }, (_, x) =>
      hex(painter.colors[indices[Math.floor(y / scale) * cols + Math.floor(x / scale)]]),
    ),
  );
}

function noise(rows: number, cols: number, values: number, seed = 1) {
  let state = seed;
  const next = () => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 12) % values;
  return Array.from({ length: rows }, () => Array.from({ length: cols }, next));
}

const films = fc
  .tuple(
    fc.integer({ min: 1, max: 12 }),
    fc.integer({ min: 1, max: 12 }),
    fc.constantFrom(1, 3, 15, 254, 2000),
  )
  .chain(([rows, cols, max]) => {
    const row = fc.array(fc.nat(max), { minLength: cols, maxLength: cols });
    return fc.array(fc.array(row, { minLength: rows, maxLength: rows }), {
      minLength: 1,
      maxLength: 4,
    });
  });
const settings = fc.record({
  subject: fc.constantFrom('sandpile', 'odometer', 'ant', 'virus', 'candy'),
  palette: fc.constantFrom(undefined, 'magma', '000,fff,f00'),
  scale: fc.integer({ min: 1, max: 4 }),
});

describe('png', () => {
  test('draws a cell as a square of its colour, with no margin', () => {
    expect(decodePng(png('0 1\n2 0', { palette: '#000,#fff,#f80', scale: 2 }))).toEqual([
      ['000000', '000000', 'ffffff', 'ffffff'],
      ['000000', '000000', 'ffffff', 'ffffff'],
      ['ff8800', 'ff8800', '000000', '000000'],
      ['ff8800', 'ff8800', '000000', '000000'],
    ]);
  });

  test('equals its plain twin', () => {
    fc.assert(
      fc.property(films, settings, ([rows], options) => {
        const expected = plain(
          rows,
          options.scale,
          new Painter(rows, { ...options, scale: undefined }),
        );
        expect(decodePng(png(rows, options))).toEqual(expected);
      }),
    );
  });

  test.each([
    [2, 1],
    [4, 2],
    [16, 4],
    [255, 8],
  ])('of %i colours is indexed, in %i bits', (values, depth) => {
    const bytes = png(noise(60, 60, values), { subject: 'ant' });
    expect([bytes[24], bytes[25]]).toEqual([depth, 3]);
  });

  test.each([
    ['noise', () => noise(700, 700, 255), 1],
    ['long runs', () => noise(9, 9, 255), 230],
    ['lines longer than a batch', () => noise(3, 70_000, 255), 1],
  ])('inflates whole, over many batches: %s', (_, make, scale) => {
    const rows = make();
    const chunks = [...pngChunks(rows, { subject: 'ant', scale })].filter(
      (c) => c instanceof Uint8Array,
    );
    const data = inflateSync(Buffer.concat(chunks.slice(3, -1).map((c) => c.subarray(8, -4))));
    const stride = 1 + rows[0].length * scale;
    expect(data.length).toBe(stride * rows.length * scale);
    const isRight = (value, row, col) => data[row * scale * stride + 1 + col * scale] === value;
    expect(rows.every((line, row) => line.every((value, col) => isRight(value, row, col)))).toBe(
      true,
    );
  });

  test('reports progress that never falls, and two jobs may take turns', () => {
    const grids = [noise(400, 400, 255, 1), noise(400, 400, 255, 2)];
    const jobs = grids.map((rows) => pngJob(rows, { subject: 'ant' }));
    const done = [0, 1, 2, 3, 4].map(() => jobs.map((job) => job.next().value.done)[0]);
    expect(done).toEqual(done.toSorted((a, b) => a - b));
    expect(done[4]).toBeGreaterThan(0);
    jobs.forEach((job, at) => {
      expect(Buffer.compare(runJob(job), png(grids[at], { subject: 'ant' }))).toBe(0);
    });
  });
});

describe('gif', () => {
  test('shows each frame as its plain twin', () => {
    fc.assert(
      fc.property(films, settings, (frames, options) => {
        const painter = new Painter(frames[0], { ...options, scale: undefined });
        const shown = decodeGif(gif(frames, options)).map(({ pixels }) => pixels);
        expect(shown).toEqual(frames.map((rows) => plain(rows, options.scale, painter)));
      }),
    );
  });

  test.each([
    ['sandpile', 4],
    ['ant', 255],
  ])('fills and clears its dictionary: %s', (subject, values) => {
    const rows = noise(220, 220, values);
    const [{ pixels }] = decodeGif(gif([rows], { subject, scale: 1 }));
    expect(pixels.join()).toBe(plain(rows, 1, new Painter(rows, { subject })).join());
  });

  test('keeps frames that repeat, and holds the last', () => {
    const delays = decodeGif(gif(['1 2', '1 2', '1 2'], { delay: 100 })).map(({ delay }) => delay);
    expect(delays).toEqual([100, 100, 1500]);
  });

  test('leaves no trace of a carrier, and draws shapes as a PNG does', () => {
    const frames = ['up', 'right', 'down', 'left'].map((heading, at) => ({
      grid: [
        [0, 1, 2],
        [3, at, -1],
      ],
      carrier: { position: [at % 2, at % 3], heading },
    }));
    const options = { subject: 'candy', scale: 16 };
    const shown = decodeGif(gif(frames, options)).map(({ pixels }) => pixels);
    expect(shown).toEqual(frames.map((frame) => decodePng(png(frame, options))));
  });

  test('passes on the pauses of a slow source, and lets it reuse its grid', () => {
    function* source() {
      const grid = { shape: [1, 1], data: new Uint8Array(1) };
      yield* [{ done: 7 }, grid, { done: 9 }];
      grid.data[0] = 1;
      yield grid;
    }
    expect([...gifJob(source())].map(({ done }) => done)).toEqual([0, 1, 1, 2]);
    const shown = decodeGif(gif(source(), { palette: '000,fff', scale: 1 }));
    expect(shown.map(({ pixels }) => pixels[0][0])).toEqual(['000000', 'ffffff']);
  });

  test('refuses no frames, and frames of two shapes', () => {
    expect(() => gif([])).toThrow(/at least one frame/);
    expect(() => gif(['1 2', '1\n2'])).toThrow(/2x1, but the first is 1x2/);
  });
});

describe('svg', () => {
  function paint(text: string) {
    const [, cols, rows, fill] = /<rect width="(\d+)" height="(\d+)" fill="#(\w+)"/.exec(text)!;
    const cells = Array.from({ length: +rows }, () => new Array(+cols).fill(fill));
    for (const [, color, path] of text.matchAll(/<path fill="#(\w+)" d="(.*?)"/g)) {
      for (const [, x, y, run] of path.matchAll(/M(\d+) (\d+)h(\d+)v1h-\3z/g)) {
        cells[+y].fill(color, +x, +x + +run);
      }
    }
    return cells;
  }

  test('equals its plain twin', () => {
    fc.assert(
      fc.property(films, settings, ([rows], options) => {
        expect(paint(svg(rows, options))).toEqual(
          plain(rows, 1, new Painter(rows, { ...options, scale: undefined })),
        );
      }),
    );
  });

  test('is whole where a band ends within a row', () => {
    const rows = noise(150, 150, 2);
    expect(paint(svg(rows))).toEqual(plain(rows, 1, new Painter(rows)));
  });

  test('is as large as its scale says', () => {
    expect(svg('1 2 3', { scale: 7 })).toContain('width="21" height="7" viewBox="0 0 3 1"');
  });
});
