import { describe, expect, test } from 'vitest';
import { hex } from '../../test/decode';
import { Painter, PALETTE_NAMES } from '../index';

function colorsOf(values, options, painter = new Painter([values], options)) {
  return Array.from(painter.indices([values]), (index) => hex(painter.colors[index]));
}

const range = (count: number, first = 0) => Array.from({ length: count }, (_, at) => first + at);
const SUBJECTS = ['sandpile', 'odometer', 'ant', 'virus', 'candy'];

describe('a list of colours', () => {
  test.each(SUBJECTS)('gives value i colour i: %s', (subject) => {
    const list = ['111111', '222222', '333333', '444444', '555555'];
    expect(colorsOf([4, 0, 2, 1, 3], { subject, palette: list })).toEqual(
      [4, 0, 2, 1, 3].map((at) => list[at]),
    );
  });

  test.each(['#000,#FfF', '000000, ffffff', ' 000 fff ', ['#000', 'fff']])(
    'may be written %j',
    (...written) => {
      const palette = written.length === 1 ? written[0] : written;
      expect(colorsOf([0, 1], { palette })).toEqual(['000000', 'ffffff']);
    },
  );

  test('that is too short goes on with colours that it does not have', () => {
    const [, , blue] = colorsOf([0, 1, 2], {});
    expect(new Set(colorsOf([0, 1, 2, 3, 4], { palette: ['fff', blue] })).size).toBe(5);
  });

  test('of two is for . and # on a map', () => {
    expect(colorsOf([0, 2], { subject: 'virus', palette: 'fff,000' })).toEqual([
      'ffffff',
      '000000',
    ]);
  });

  test.each(
    ['', 'sunset', '000,,fff', '#12345', 'constructor', [], [7], 7, new Array(256).fill('000')].map(
      (p) => [p],
    ),
  )('is refused when it is not one: %#', (palette) => {
    expect(() => new Painter('0', { palette })).toThrow(
      expect.objectContaining({ code: 'bad-option' }),
    );
  });
});

test.each(PALETTE_NAMES)('%s keeps four values apart for every subject', (palette) => {
  for (const subject of SUBJECTS)
    expect(new Set(colorsOf(range(4), { subject, palette })).size).toBe(4);
});

test('an unstable height takes a colour for each doubling, up to 512', () => {
  const heights = [[3n, 4n, 7n, 8n, 15n, 16n, 511n, 512n, 10n ** 400n]];
  expect([...new Painter(heights).indices(heights)]).toEqual([3, 4, 4, 5, 5, 6, 10, 11, 11]);
});

test.each([1n, 2n ** 70n, 10n ** 400n])('an odometer goes by the square root: %#', (unit) => {
  const counts = [[0n, 1n, 250_000n * unit, 1_000_000n * unit]];
  expect([...new Painter(counts, { subject: 'odometer' }).indices(counts)]).toEqual([
    0, 1, 127, 254,
  ]);
});

test('a gradient ends at largest, whatever the first grid holds', () => {
  const painter = new Painter('0', { subject: 'odometer', largest: 400 });
  expect([...painter.indices('100 400 900')]).toEqual([127, 254, 254]);
  expect(colorsOf([0, 1], { subject: 'ant', palette: 'grey', largest: 5 })).toEqual([
    'ffffff',
    'cccccc',
  ]);
});

test("an ant's 255 colours all differ, and then start again from 1", () => {
  const colors = colorsOf(range(256), { subject: 'ant' });
  expect(new Set(colors).size).toBe(255);
  expect(colors[255]).toBe(colors[1]);
});

test("a map looks the same as Langton's ant", () => {
  expect(colorsOf([0, 2], { subject: 'virus' })).toEqual(colorsOf([0, 1], { subject: 'ant' }));
});

describe('candies', () => {
  const subject = 'candy';

  test('with large numbers take the free colours, and keep them in later grids', () => {
    const painter = new Painter([[1014, 1, 512, 3]], { subject });
    expect(colorsOf([1014, 1, 512, 3], {}, painter)).toEqual(colorsOf([2, 1, 4, 3], { subject }));
    expect(colorsOf([512, 2, 1014], {}, painter)).toEqual(colorsOf([4, 5, 2], { subject }));
  });

  test('differ up to 200 kinds, also from a bomb and an empty cell', () => {
    expect(new Set(colorsOf([-1, 0, ...range(200, 1000)], { subject })).size).toBe(202);
    expect(colorsOf(range(300, 1), { subject })).not.toContain(colorsOf([0], { subject })[0]);
  });
});

test('rgba gives the bytes of an ImageData', () => {
  const painter = new Painter('0 1', { palette: '010203,0a0b0c' });
  expect([...painter.rgba('1 0')]).toEqual([10, 11, 12, 255, 1, 2, 3, 255]);
  expect(() => painter.rgba('1 0', new Uint8ClampedArray(4))).toThrow(/8 bytes/);
});

test('a sink has one colour in every palette, which no height has', () => {
  for (const palette of PALETTE_NAMES) {
    const [sink, ...heights] = colorsOf([-1, ...range(600)], { subject: 'sandpile', palette });
    expect(sink).toBe('7c7e8e');
    expect(heights).not.toContain(sink);
  }
});

test.each([-2, 0.5, NaN, Infinity])('a cell of %d is refused, with its place', (cell) => {
  const grid = { shape: [2, 2], data: Float64Array.of(0, 1, cell, 3) };
  expect(() => new Painter(grid).indices(grid)).toThrow(/Row 1, column 0/);
});
