import { boxContains } from '@gridfall/grid-core';
import { drawImage, drawLines, drawNumbers } from '../../stage/cells';
import { indexIn, type Scene } from '../../stage/scene';
import { formatCell, formatShape, formatShort, plural } from '../../ui/format';
import type { PileFrame } from './session';

export function pileScene({ box, focus, image, values, live, layer, total }: PileFrame): Scene {
  const isSink = (index: number): boolean => live !== undefined && !live[index];
  const noun = layer === 'odometer' ? 'toppling' : 'grain';
  return {
    focus,
    label: `The ${layer} of a ${formatShape([box.rows, box.cols])} sandpile`,
    caption: `${plural(total, noun)} in ${formatShape([box.rows, box.cols])} cells`,
    draw(pen) {
      drawImage(pen, image, box);
      drawLines(pen, box);
      drawNumbers(pen, image, box, (index) => (isSink(index) ? '×' : formatShort(values[index])));
      return false;
    },
    read(cell) {
      if (!boxContains(box, ...cell)) return undefined;
      const index = indexIn(box, cell);
      return `${formatCell(cell)}: ${isSink(index) ? 'a sink' : plural(values[index], noun)}`;
    },
  };
}
