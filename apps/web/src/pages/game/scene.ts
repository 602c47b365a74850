import type { Candy, Cell } from '@gridfall/candy-crush';
import { boxContains, boxOf, growBox } from '@gridfall/grid-core';
import { computed, signal } from '@preact/signals';
import { nameOfCandy } from '../../candy/names';
import { drawRing } from '../../candy/sprites';
import { dark, reducedMotion } from '../../shell/theme';
import { sameCell, type Pen, type Scene, type Tool } from '../../stage/scene';
import { startStroke } from '../../stage/stroke';
import { formatCell, formatShape, plural } from '../../ui/format';
import { drawBoard, drawCandy } from './board';
import { brushesFor } from './brushes';
import { paintLevel, symbolsAt, type Brush } from './edit';
import { doc, editing, phases, player, view, withLevel } from './model';
import { between, drawPhase } from './motion';
import { phaseAt } from './phases';
import { hinted, picked, refused, swapTool } from './play';
import type { GameFrame } from './session';

const REFUSAL_MS = 320;
const PICKED_COLOR = '#6c78ff';
const HINT_COLOR = '#12b886';

const KINDS: Record<Candy['kind'], string> = {
  plain: '',
  'striped-row': ', striped across',
  'striped-column': ', striped down',
  wrapped: ', wrapped',
  bomb: 'colour bomb',
  ingredient: 'ingredient',
};

function describe({ terrain, candy, jelly, frosting, locked, exit }: Cell): string {
  if (terrain !== 'open') return terrain;
  const parts = [
    candy && (candy.color ? nameOfCandy(candy.color) : '') + KINDS[candy.kind],
    frosting && `${plural(frosting, 'layer')} of frosting`,
    locked && 'locked',
    jelly && `${plural(jelly, 'layer')} of jelly`,
    exit && 'an exit',
  ];
  return parts.filter(Boolean).join(', ') || 'empty';
}

/** Candies that are left to chance are faint. */
function draftDrawing({ opening, level }: GameFrame, isDark: boolean): Scene['draw'] {
  return (pen) => {
    drawBoard(pen, opening, isDark, (candy, row, col) => {
      const isGiven = level.layout[row][col] !== '.' || candy.kind !== 'plain';
      pen.context.globalAlpha = isGiven ? 1 : 0.25;
      drawCandy(pen, candy, row, col, isGiven ? 1 : 0.7);
      pen.context.globalAlpha = 1;
    });
    return false;
  };
}

function playDrawing({ state }: GameFrame, isDark: boolean): Scene['draw'] {
  const [all, pick, hint] = [phases.value, picked.value, hinted.value];
  const refusal = reducedMotion.value ? undefined : refused.value;
  const drawAtRest = (pen: Pen, shaken: number): void => {
    drawBoard(pen, state, isDark, (candy, ...cell) => {
      const side = refusal?.move.findIndex((end) => sameCell(end, cell)) ?? -1;
      const place =
        refusal && side >= 0
          ? between(cell, refusal.move[1 - side], 0.4 * Math.sin(Math.PI * shaken))
          : cell;
      const ring = sameCell(pick, cell)
        ? PICKED_COLOR
        : hint?.some((end) => sameCell(end, cell)) && HINT_COLOR;
      if (ring) drawRing(pen, ...cell, ring);
      drawCandy(pen, candy, ...place, sameCell(pick, cell) ? 1.1 : 1);
    });
  };
  return (pen) => {
    const time = player.animationTime(pen.now);
    const phase = phaseAt(all, time);
    const shaken = refusal ? Math.min((pen.now - refusal.at) / REFUSAL_MS, 1) : 1;
    if (phase) drawPhase(pen, phase, time, isDark);
    else drawAtRest(pen, shaken);
    return phase !== undefined || shaken < 1;
  };
}

const scene = computed((): Scene | undefined => {
  const frame = player.frame.value;
  if (!frame) return undefined;
  const { shape, cells } = editing.value ? frame.opening : frame.state;
  return {
    focus: growBox(boxOf(shape), 0.1),
    label: `A ${formatShape(shape)} board. Enter picks a candy, and an arrow then swaps it`,
    caption: editing.value
      ? `Brush: ${brush.value.name}`
      : frame.hint
        ? 'Drag a candy onto a neighbour'
        : 'The game is over',
    draw: (editing.value ? draftDrawing : playDrawing)(frame, dark.value),
    read: (cell) =>
      boxContains(boxOf(shape), ...cell)
        ? `${formatCell(cell)}: ${describe(cells[cell[0]][cell[1]])}`
        : undefined,
  };
});

export const brushName = signal('Jelly');
export const brushes = computed(() => brushesFor(player.frame.value?.level.colors ?? 0));

/** A colour that the level no longer has gives way to its last one. */
export const brush = computed(
  () =>
    brushes.value.find(({ name }) => name === brushName.value) ??
    brushes.value[brushes.value.length - 1],
);

function paintTool({ state }: GameFrame): Tool {
  return {
    takes: (cell) => boxContains(boxOf(state.shape), ...cell),
    press(cell) {
      let paint: Brush | undefined;
      return startStroke(doc, cell, (cells, showing) =>
        withLevel(showing, (old) =>
          paintLevel(old, cells, (paint ??= brush.value.from(symbolsAt(old.level, cell)))),
        ),
      );
    },
  };
}

const tool = computed(() => {
  const frame = player.frame.value;
  if (!frame) return undefined;
  if (editing.value) return paintTool(frame);
  return frame.state.status === 'playing' ? swapTool(frame) : undefined;
});

export const stage = { view, scene, tool };
