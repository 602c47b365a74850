import { DOMParser } from '@xmldom/xmldom';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { avalanchePlot, playtestPlot } from '../index';

function read(text: string) {
  const onError = (_, message) => expect.fail(message);
  const all = Array.from(
    new DOMParser({ onError }).parseFromString(text, 'image/svg+xml').getElementsByTagName('*'),
  );
  const named = (name: string) => all.filter(({ tagName }) => tagName === name);
  const tick = (label: string, anchor: string) =>
    named('text').find(
      (each) => each.textContent === label && each.getAttribute('text-anchor') === anchor,
    )!;
  return {
    tags: new Set(all.map(({ tagName }) => tagName)),
    texts: named('text').map(({ textContent }) => textContent),
    lines: named('polyline').map((line) =>
      line
        .getAttribute('points')!
        .split(' ')
        .map((point) => point.split(',').map(Number)),
    ),
    /** Where the ticks with these labels cross. A label's baseline is 4 pixels below its tick. */
    at: (x: string, y: string) =>
      [
        Number(tick(x, 'middle').getAttribute('x')),
        Number(tick(y, 'end').getAttribute('y')) - 4,
      ].map((part) => expect.closeTo(part, 0)),
  };
}

describe('avalanchePlot', () => {
  const size = { edges: [0, 1, 2, 10, 11, 50, 201], densities: [0.5, 0.1, 0, 0.01, 0, 0.001] };

  test('puts each bin where its axes say, and leaves out the zeros', () => {
    const { lines, at, texts } = read(avalanchePlot({ size }));
    expect(lines[0]).toEqual([at('1', '10⁻¹'), at('10', '10⁻²'), at('10²', '10⁻³')]);
    expect(texts).toEqual(expect.arrayContaining(['Avalanche size', 'Probability density']));
  });

  test('names each measure', () => {
    expect(read(avalanchePlot({ size, area: size, duration: size })).texts).toEqual(
      expect.arrayContaining(['size (topplings)', 'area (cells)', 'duration (steps)']),
    );
  });

  test.each([
    [[0, 1], [1]],
    [[], []],
    [[1, 2], [1]],
  ])('has sound axes with hardly any data: %j', (edges, densities) => {
    expect(avalanchePlot({ size: { edges, densities } })).not.toMatch(/NaN|Infinity|undefined/);
  });

  test.each([undefined, {}, { size: {} }, { size: { edges: [1, 2], densities: [NaN] } }])(
    'refuses %j',
    (given) => {
      expect(() => avalanchePlot(given)).toThrow(expect.objectContaining({ code: 'bad-option' }));
    },
  );
});

describe('playtestPlot', () => {
  const points = [
    { moves: 20, winRate: 0.9 },
    { moves: 10, winRate: 0.5 },
  ];

  test('draws a line a level, in order of moves', () => {
    const { lines, at, texts } = read(
      playtestPlot([
        { name: 'Easy', points },
        { name: 'Hard', points: [{ moves: 4, winRate: 0 }] },
      ]),
    );
    expect(lines.slice(0, 2)).toEqual([[at('10', '50%'), at('20', '90%')], [at('4', '0%')]]);
    expect(texts).toEqual(expect.arrayContaining(['Move limit', 'Win rate', 'Easy', 'Hard']));
  });

  test('keeps markup in a name or title as text', () => {
    const name = `</text><script>"&amp;'</script>`;
    const { tags, texts } = read(playtestPlot([{ name, points }], { title: name }));
    expect(tags).not.toContain('script');
    expect(texts.filter((text) => text === name)).toHaveLength(2);
  });

  test('is well-formed XML whatever the name', () => {
    const unit = fc
      .oneof(fc.nat(0x7f), fc.constantFrom(0xd800, 0xdc00, 0xffff, 0x98df))
      .map((code) => String.fromCharCode(code));
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 150, size: 'max' }), (name) => {
        const text = playtestPlot([{ name, points }], { title: name });
        expect(text).toMatch(/^[\n -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]*$/u);
        expect(read(text).lines).toHaveLength(2);
      }),
    );
  });

  test("takes the page's colour when told to inherit", () => {
    const text = playtestPlot([{ name: 'a', points }], { theme: 'inherit' });
    expect(text).toMatch(/^<svg [^>]*fill="currentColor">\n<rect [^>]*fill="none"/);
  });

  test.each([[[]], [[{ name: 'a', points: [{ moves: 1, winRate: 50 }] }]], [[null]]])(
    'refuses %j',
    (curves) => {
      expect(() => playtestPlot(curves)).toThrow(expect.objectContaining({ code: 'bad-option' }));
    },
  );
});

test('a plot of avalanches says so when nothing toppled', () => {
  const plot = (densities) => avalanchePlot({ size: { edges: [0, 1, 2], densities } });
  expect(plot([1, 0])).toContain('Nothing has toppled.');
  expect(plot([0.5, 0.5])).not.toContain('Nothing has toppled.');
});
