import { growBox, type Position } from '@gridfall/grid-core';
import { isRle, type Heading, type HighwayRecord } from '@gridfall/sporifica';
import { computed, effect, signal, untracked } from '@preact/signals';
import { Engine } from '../../engine/engine';
import type { Input } from '../../input/input';
import { Player } from '../../player/player';
import { warn } from '../../shell/notice';
import { sameCell, type Tool } from '../../stage/scene';
import { gatherStrokes } from '../../stage/stroke';
import { View, visibleBox } from '../../stage/view';
import { EXAMPLES } from './examples';
import { colorAt, walkScene } from './scene';
import type { Answer, Look, WalkFrame, WalkSession } from './session';
import type { Options, Setup } from './setup';

const NEXT_HEADING: Record<Heading, Heading> = {
  up: 'right',
  right: 'down',
  down: 'left',
  left: 'up',
};

const spawn = (): Worker => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
const engine = new Engine<Setup, WalkSession>(spawn);
/** Finds the answers and the highway while the other one walks. */
const scout = new Engine<Setup, WalkSession>(spawn);

export const view = new View();
const FITTED: Look = {};
const look = computed((): Look => {
  const visible = view.camera.value && visibleBox(view.camera.value, view.size.value);
  return visible ? { visible: growBox(visible, visible.rows >> 2) } : FITTED;
});
export const player = new Player<Setup, WalkFrame, Look>({
  engine,
  look,
  setup: EXAMPLES[0].setup,
  speed: EXAMPLES[0].speed,
  describe: () => 'Walking',
});
export const model = { player, view, options: signal<Options>({}) };
export const mode = signal<'move' | 'cells' | 'carrier'>('move');

export const answers = signal<readonly Answer[]>([]);
/** A string says why the search failed. */
export const highway = signal<HighwayRecord | string | undefined>(undefined);

const shownSetup = computed(() => player.showing.value?.setup);

async function findAnswers(setup: Setup): Promise<void> {
  scout.drop();
  [answers.value, highway.value] = [[], undefined];
  for (const part of [1, 2] as const) {
    const { result, fault } = await scout.call('Counting', setup, 'answer', part);
    const answer = result ?? fault?.reason;
    if (answer === undefined) return;
    answers.value = [...answers.value, answer];
  }
  const { result, fault } = await scout.call('Searching', setup, 'highway');
  if (setup === shownSetup.value) highway.value = result ?? fault?.reason;
}

effect(() => {
  const setup = shownSetup.value;
  if (setup) untracked(() => void findAnswers(setup));
});

// A camera counts from the anchor, and is lost when that moves.
let last: { setup: Setup; anchor: string } | undefined;
effect(() => {
  const { setup, frame } = player.showing.value ?? {};
  const anchor = frame?.anchor.join() ?? '';
  if (setup === last?.setup && anchor !== last?.anchor) view.fit();
  last = setup && { setup, anchor };
});

export function change(fields: Partial<Setup>): void {
  view.fit();
  void player.load({ ...player.setup.value, ...fields });
}

export function takeInput(input: Input): void {
  change({ input, heading: undefined, ...(isRle(input.text) ? { rule: undefined } : {}) });
}

async function edit(cells: Position[], color: number, start: Position = [0, 0]): Promise<void> {
  const setup = player.setup.value;
  const { result, fault } = await engine.call('Painting', setup, 'edit', cells, color, start);
  if (fault) warn(fault.reason);
  if (result) await player.load({ ...setup, input: result });
}

const stroke = gatherStrokes((cells, color: number) => edit(cells, color));
let brush = 0;

function cellsTool(frame: WalkFrame): Tool {
  return {
    takes: () => true,
    press(cell) {
      view.hold();
      brush = (colorAt(frame, cell) + 1) % frame.rule.colors;
      stroke([cell], brush);
    },
    drag: (cells) => stroke(cells, brush),
  };
}

function carrierTool({ heading }: WalkFrame): Tool {
  return {
    takes: () => true,
    press(cell) {
      if (sameCell(cell, [0, 0])) {
        void player.load({ ...player.setup.value, heading: NEXT_HEADING[heading] });
        return;
      }
      // Cells count from the start, so the camera moves with it to keep the picture still.
      const { drawn } = view;
      void edit([], 0, cell).then(() => {
        view.camera.value = drawn && {
          ...drawn,
          row: drawn.row - cell[0],
          col: drawn.col - cell[1],
        };
        view.cursor.value = [0, 0];
      });
    },
    drag: () => undefined,
  };
}

/** It is the map that is edited, so the tools work only at the start. */
export const atStart = computed(() => player.frame.value?.moment === 0n);

const tool = computed(() => {
  const frame = player.frame.value;
  if (!frame || !atStart.value || mode.value === 'move' || player.fault.value?.inSetup)
    return undefined;
  return mode.value === 'cells' ? cellsTool(frame) : carrierTool(frame);
});

const scene = computed(() => {
  const [frame, found] = [player.frame.value, highway.value];
  return frame && walkScene(frame, typeof found === 'object' && found.found ? found : undefined);
});

export const stage = { view, scene, tool };
