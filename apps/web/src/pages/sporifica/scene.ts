import { boxContains, type Position } from '@gridfall/grid-core';
import type { Highway, Rule } from '@gridfall/sporifica';
import { drawImage, drawLines, drawNumbers } from '../../stage/cells';
import { indexIn, type Pen, type Scene } from '../../stage/scene';
import { formatCell, formatCount, plural } from '../../ui/format';
import { markHighway } from './highway-mark';
import type { WalkFrame } from './session';

const CARRIER_COLOR = '#ff2d78';
const TURNS = { up: 0, right: 0.25, down: 0.5, left: 0.75 };
const NAMES: Partial<Record<string, string[]>> = {
  LR: ['clean', 'infected'],
  LNRU: ['clean', 'weakened', 'infected', 'flagged'],
};

export function nameOfColor(rule: Rule, color: number): string {
  return NAMES[rule.name]?.[color] ?? `colour ${color}`;
}

export function colorAt({ box, cells }: WalkFrame, cell: Position): number {
  return boxContains(box, ...cell) ? cells[indexIn(box, cell)] : 0;
}

function drawCarrier(pen: Pen, { position, anchor, heading }: WalkFrame): void {
  const { context, density } = pen;
  const [row, col] = [Number(position[0] - anchor[0]), Number(position[1] - anchor[1])];
  const size = Math.max(0.72 * pen.scale, 17 * density);
  context.translate(pen.x(col + 0.5), pen.y(row + 0.5));
  context.rotate(2 * Math.PI * TURNS[heading]);
  context.scale(size, size);
  const arrow = new Path2D('M0 -.52L.44 .46L0 .24L-.44 .46Z');
  context.lineJoin = 'round';
  context.lineWidth = (3 * density) / size;
  context.strokeStyle = '#fff';
  context.stroke(arrow);
  context.fillStyle = CARRIER_COLOR;
  context.fill(arrow);
}

export function walkScene(frame: WalkFrame, highway: Highway | undefined): Scene {
  const { box, focus, image, cells, rule, anchor, position, heading, bursts } = frame;
  return {
    focus,
    center: [Number(position[0] - anchor[0]), Number(position[1] - anchor[1])],
    label: `The plane after burst ${formatCount(bursts)}, with the carrier facing ${heading}`,
    caption: `${plural(frame.infections, 'infection')}, facing ${heading}`,
    draw(pen) {
      const { context } = pen;
      context.fillStyle = frame.colors[0];
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
      drawImage(pen, image, box);
      drawLines(pen, pen.visible);
      const symbolAt = (index: number): string =>
        cells[index] ? (rule.symbols?.[cells[index]] ?? String(cells[index])) : '';
      if (rule.colors > 2) drawNumbers(pen, image, box, symbolAt);
      if (highway && bursts >= highway.onset) markHighway(pen, highway, frame);
      drawCarrier(pen, frame);
      return false;
    },
    read(cell) {
      const [row, col] = [anchor[0] + BigInt(cell[0]), anchor[1] + BigInt(cell[1])];
      const carrier =
        row === position[0] && col === position[1] ? `, carrier facing ${heading}` : '';
      return `${formatCell([row, col])}: ${nameOfColor(rule, colorAt(frame, cell))}${carrier}`;
    },
  };
}
