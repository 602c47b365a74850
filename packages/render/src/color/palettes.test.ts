import {
  clampRgb,
  differenceCiede2000,
  filterDeficiencyDeuter,
  filterDeficiencyProt,
  filterDeficiencyTrit,
  lab,
  lrgb,
  rgb,
  wcagContrast,
} from 'culori';
import { describe, expect, test } from 'vitest';
import { CARRIER_COLOR } from '../picture/shapes';
import { LINE_COLORS } from '../plot/series';
import { Painter } from './painter';
import { toHex } from './rgb';

/** The model (Machado, Oliveira and Fernandes, 2009) is for linear light; culori's filters skip that. */
function inLinearLight(filter) {
  return (color) => clampRgb(rgb({ ...filter({ ...lrgb(color), mode: 'rgb' }), mode: 'lrgb' }));
}

const EYES = {
  'full colour vision': (color) => color,
  protanopia: inLinearLight(filterDeficiencyProt(1)),
  deuteranopia: inLinearLight(filterDeficiencyDeuter(1)),
  tritanopia: inLinearLight(filterDeficiencyTrit(1)),
};

/** In CIEDE2000, where about 2 is the least difference that can be seen. */
const CLEAR = 10;

function colorsOf(values: number[], options) {
  const painter = new Painter([values], options);
  return Array.from(painter.indices([values]), (index) => toHex(painter.colors[index]));
}

const upTo = (last: number) => Array.from({ length: last + 1 }, (_, value) => value);

describe.each(Object.entries(EYES))('with %s', (_, see) => {
  const distance = (a: string, b: string) => differenceCiede2000()(see(a), see(b));
  const confused = (colors: string[]) =>
    colors.flatMap((a, at) =>
      colors
        .slice(at + 1)
        .filter((b) => distance(a, b) < CLEAR)
        .map((b) => `${a} ${b} ${distance(a, b).toFixed(1)}`),
    );

  test('the stable heights differ from each other and from every unstable one', () => {
    for (let height = 4; height <= 512; height *= 2) {
      expect(confused(colorsOf([...upTo(3), height], { subject: 'sandpile' }))).toEqual([]);
    }
  });

  test.each([
    ['virus', 3],
    ['ant', 6],
  ])('the carrier and the %s colours up to %i differ', (subject, last) => {
    expect(confused([...colorsOf(upTo(last), { subject }), toHex(CARRIER_COLOR)])).toEqual([]);
  });

  test('six candies and an empty cell differ', () => {
    expect(confused(colorsOf(upTo(6), { subject: 'candy' }))).toEqual([]);
  });

  test('the first four lines of a plot differ', () => {
    expect(confused(LINE_COLORS.slice(0, 4))).toEqual([]);
  });

  test('the odometer grows lighter all the way', () => {
    const values = upTo(16).map((root) => root * root);
    const light = colorsOf(values, { subject: 'odometer' }).map((color) => lab(see(color)).l);
    expect(light.filter((each, at) => each <= light[at - 1])).toEqual([]);
  });
});

test('the simulation does confuse a red with a green', () => {
  const see = EYES.deuteranopia;
  expect(differenceCiede2000()(see('#d62728'), see('#2ca02c'))).toBeLessThan(CLEAR);
});

test('the lines of a plot stand out on light and dark pages', () => {
  const contrasts = LINE_COLORS.flatMap((color) =>
    ['#fff', '#141926'].map((page) => wcagContrast(color, page)),
  );
  expect(Math.min(...contrasts)).toBeGreaterThanOrEqual(3);
});
