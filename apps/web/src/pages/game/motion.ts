/** Draws a phase part of the way through, from its events alone. */
import type { GameEvent } from '@gridfall/candy-crush';
import type { Position } from '@gridfall/grid-core';
import { colorOfCandy } from '../../candy/names';
import { clamp, drawCrumbs, ease, popSize } from '../../candy/sprites';
import { FONT } from '../../stage/cells';
import type { Pen } from '../../stage/scene';
import { cellsInView, drawCandy, drawCovers, drawGround, drawResting } from './board';
import { dropOf, type Phase } from './phases';

const LAYER_COLORS = { jelly: '#f56fb2', frosting: '#c98f55', lock: '#8a8da3' };
const BLAST_COLOR = '#ffc83d';

export function between(from: Position, to: Position, share: number): Position {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

function along(path: readonly Position[], dropped: number): Position {
  const row = path[0][0] + Math.min(dropped, dropOf(path));
  const leg = Math.max(
    path.findIndex((stop) => stop[0] >= row),
    1,
  );
  const [from, to] = [path[leg - 1], path[leg]];
  return between(from, to, (row - from[0]) / (to[0] - from[0] || 1));
}

function idsIn(event: GameEvent): number[] {
  if ('trips' in event) return event.trips.map(({ candy }) => candy.id);
  return 'candy' in event ? [event.candy.id] : [];
}

function drawCandiesOf(pen: Pen, event: GameEvent, { amount, after }: Phase, share: number): void {
  if ('trips' in event) {
    for (const { candy, from, to } of event.trips.toReversed()) {
      drawCandy(pen, candy, ...between(from, to, ease(share)));
    }
  } else if ('path' in event) {
    // All fall alike, as things do, so none passes through another.
    drawCandy(pen, event.candy, ...along(event.path, amount * share * share));
  } else if (event.type === 'clear') {
    drawCandy(pen, event.candy, ...event.at, popSize(share));
  } else if (event.type === 'exit') {
    drawCandy(pen, event.candy, event.at[0] + 0.7 * share, event.at[1], 1 - share * share);
  } else if (
    event.type === 'create' &&
    after.cells[event.at[0]][event.at[1]].candy === event.candy
  ) {
    const grown = clamp(1.6 * share - 0.6);
    drawCandy(pen, event.candy, ...event.at, ease(grown) + 0.5 * Math.sin(Math.PI * grown));
  }
}

/** A flash runs out from the special through the cells that it reaches. */
function drawBlast(
  pen: Pen,
  at: Position,
  cells: readonly Position[],
  isBolt: boolean,
  share: number,
): void {
  const { context, scale, x, y } = pen;
  context.fillStyle = context.strokeStyle = BLAST_COLOR;
  context.lineWidth = 0.07 * scale;
  for (const [row, col] of cells) {
    const lit = clamp(1.7 * share - Math.min(0.07 * Math.hypot(row - at[0], col - at[1]), 0.7));
    context.globalAlpha = 0.75 * Math.sin(Math.PI * lit);
    context.beginPath();
    context.roundRect(x(col), y(row), scale, scale, 0.2 * scale);
    context.fill();
    if (!isBolt) continue;
    context.stroke(
      new Path2D(`M${x(at[1] + 0.5)} ${y(at[0] + 0.5)}L${x(col + 0.5)} ${y(row + 0.5)}`),
    );
  }
  context.globalAlpha = 1;
}

function drawEffectsOf(pen: Pen, event: GameEvent, share: number): void {
  if (event.type === 'clear')
    drawCrumbs(pen, ...event.at, colorOfCandy(event.candy.color || 2), share);
  if (event.type === 'damage') drawCrumbs(pen, ...event.at, LAYER_COLORS[event.layer], share);
  if (event.type === 'blast')
    drawBlast(pen, event.at, event.cells, event.pattern === 'color', share);
}

function drawPoints(pen: Pen, { events, amount }: Phase, share: number): void {
  const { context, scale } = pen;
  const cells = events.find((event) => 'cells' in event)?.cells ?? [];
  if (amount === 0 || cells.length === 0) return;
  const [row, col] = cells[cells.length >> 1];
  const text = [`+${amount}`, pen.x(col + 0.5), pen.y(row + 0.7 - 0.4 * share)] as const;
  Object.assign(context, {
    font: `800 ${0.42 * scale}px ${FONT}`,
    textAlign: 'center',
    lineJoin: 'round',
  });
  Object.assign(context, { strokeStyle: '#1b1b22', fillStyle: '#fff', lineWidth: 0.1 * scale });
  context.strokeText(...text);
  context.fillText(...text);
}

export function drawPhase(pen: Pen, phase: Phase, time: number, dark: boolean): void {
  const { context, scale } = pen;
  const { kind, before, after, events } = phase;
  const share = clamp((time - phase.start) / phase.duration);
  const layers = share < 0.4 ? before : after;
  const moving = new Set(events.flatMap(idsIn));
  drawGround(pen, layers, dark);
  drawResting(
    pen,
    before,
    (candy, row, col) => moving.has(candy.id) || drawCandy(pen, candy, row, col),
  );
  context.save();
  if (kind === 'fall') {
    // New candies wait in a queue above the board, out of sight.
    context.beginPath();
    for (const [{ terrain }, row, col] of cellsInView(pen, before)) {
      if (terrain !== 'gap') context.rect(pen.x(col), pen.y(row), scale, scale);
    }
    context.clip();
  }
  for (const event of events) drawCandiesOf(pen, event, phase, share);
  context.restore();
  drawCovers(pen, layers);
  for (const event of events) drawEffectsOf(pen, event, share);
  if (kind === 'burst') drawPoints(pen, phase, share);
}
