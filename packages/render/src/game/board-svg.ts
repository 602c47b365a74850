/** A game's art as SVG. Each look is defined once, and used in every cell that has it. */
import type { ColorOptions } from '../color/shader';
import { layersOf, lookOf, type Board } from './board';
import type { ArtLayer } from './types';

/** An id made from all that it stands for, so that a page can hold several of these SVGs. */
function idOf(markup: string): string {
  let hash = 0;
  for (const char of markup) hash = (Math.imul(hash, 0x01000193) ^ char.charCodeAt(0)) >>> 0;
  return `art${hash.toString(36)}`;
}

/** `#rrggbbaa` as two attributes, since many viewers know only `#rrggbb`. */
function colorAttributes(name: string, opacityName: string, color: string): string {
  const opacity = parseInt(color.slice(7) || 'ff', 16) / 255;
  return `${name}="${color.slice(0, 7)}"${opacity < 1 ? ` ${opacityName}="${opacity.toFixed(2)}"` : ''}`;
}

export function* boardMarkup(board: Board, options: ColorOptions): Generator<string, void, void> {
  const definitions = new Map<string, string>();
  const define = (tag: string, attributes: string, inside: string): string => {
    const id = idOf(tag + attributes + inside);
    definitions.set(id, `<${tag} id="${id}"${attributes}>${inside}</${tag}>\n`);
    return `#${id}`;
  };
  const drawLayer = ({ path, color, fade, width, clip }: ArtLayer): string => {
    const stop = (hex: string, at: number): string =>
      `<stop offset="${at}" ${colorAttributes('stop-color', 'stop-opacity', hex)}/>`;
    const line = ' gradientUnits="userSpaceOnUse" x1="0" y1="-.4" x2="0" y2=".4"';
    const name = width ? 'stroke' : 'fill';
    const paint = fade
      ? `${name}="url(${define('linearGradient', line, [color, fade].map(stop).join(''))})"`
      : colorAttributes(name, `${name}-opacity`, color);
    const clipped = clip
      ? ` clip-path="url(${define('clipPath', '', `<path d="${clip}"/>`)})"`
      : '';
    return `<path d="${path}" ${paint}${width ? ` fill="none" stroke-width="${width}"` : ''}${clipped}/>`;
  };
  const ids = new Map<string, string>();
  for (const [row, cells] of board.entries()) {
    for (const [col, cell] of cells.entries()) {
      const round = ' stroke-linecap="round" stroke-linejoin="round"';
      const id =
        ids.get(lookOf(cell)) ??
        define('g', round, layersOf(cell, options).map(drawLayer).join(''));
      ids.set(lookOf(cell), id);
      yield `<use xlink:href="${id}" x="${col + 0.5}" y="${row + 0.5}"/>\n`;
    }
  }
  yield `<defs>\n${[...definitions.values()].join('')}</defs>\n`;
}
