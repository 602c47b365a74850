import { growBox, type Position } from '@gridfall/grid-core';
import { isRle, type Heading, type HighwayRecord } from '@gridfall/sporifica';
import { computed, effect, signal, untracked } from '@preact/signals';
import { Engine } from '../../engine/engine';
import { warn } from '../../shell/notice';
import { sameCell, type Tool } from '../../stage/scene';
import { startStroke } from '../../stage/stroke';
import { visibleBox } from '../../stage/view';
import { EXAMPLES } from './examples';
import { colorAt, walkScene } from './scene';
import type { Answer, Look, WalkFrame, WalkSession } from './session';
import type { Options, Setup } from './setup';
import { PageDocument } from '../../document/document';
import type { OnInput } from '../../input/input-section';

const NEXT_HEADING: Record<Heading, Heading> = {
  up: 'right',
  right: 'down',
  down: 'left',
  left: 'up',
};

const spawn = (): Worker => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
/** Finds the answers and the highway while the player's worker walks. */
const scout = new Engine<Setup, WalkSession>(spawn);

export const doc = new PageDocument<Setup, Options, WalkFrame, Look, WalkSession>({
  spawn,
  first: { ...EXAMPLES[0], options: {} },
  inputOf: (setup) => setup.input,
  look(_, { camera, size, following }) {
    const visible = camera.value && visibleBox(camera.value, size.value);
    return visible
      ? { visible: growBox(visible, visible.rows >> 2), following: following.value }
      : {};
  },
  describe: () => 'Walking',
});
export const { player, view } = doc;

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
  if (setup === last?.setup && anchor !== last?.anchor && !view.following.peek()) view.fit();
  last = setup && { setup, anchor };
});

export const takeInput: OnInput = (input, cause) => {
  // A pattern brings its own rule and heading.
  const own = isRle(input.text) && { rule: undefined, heading: undefined };
  return doc.edit(
    { setup: { ...doc.setup.value, ...own, input }, camera: undefined },
    { ...cause, input },
  );
};

/** A map that was refused may suit the new rule. */
export async function changeRule(fields: Pick<Setup, 'rule'> & Partial<Setup>): Promise<void> {
  const [setup, group] = [{ ...doc.setup.value, ...fields }, {}];
  const isMade = await doc.edit({ setup, camera: undefined }, { group });
  const input = doc.draft.value?.input;
  if (isMade && input) await doc.edit({ setup: { ...setup, input } }, { group, input });
}

export function turnCarrier(heading: Heading | undefined): Promise<boolean> {
  return doc.edit({ setup: { ...doc.setup.value, heading } });
}

async function editMap(
  setup: Setup,
  cells: Position[],
  color: number,
  start: Position = [0, 0],
): Promise<{ setup: Setup } | undefined> {
  const { result, fault } = await player.engine.call(
    'Painting',
    setup,
    'edit',
    cells,
    color,
    start,
  );
  if (fault) warn(fault.reason);
  return result && { setup: { ...setup, input: result } };
}

const CELLS_TOOL: Tool = {
  takes: () => true,
  press(cell) {
    let color: number | undefined;
    view.hold();
    return startStroke(doc, cell, (cells, { setup, frame }) =>
      editMap(setup, cells, (color ??= (colorAt(frame, cell) + 1) % frame.rule.colors)),
    );
  },
};

const CARRIER_TOOL: Tool = {
  takes: () => true,
  press(cell) {
    void doc.derive(async ({ setup, frame }) => {
      if (sameCell(cell, [0, 0]))
        return { setup: { ...setup, heading: NEXT_HEADING[frame.heading] } };
      const moved = await editMap(setup, [], 0, cell);
      if (!moved) return undefined;
      // Cells count from the start, so the camera moves with it to keep the picture still.
      const { drawn } = view;
      view.cursor.value = [0, 0];
      return {
        ...moved,
        camera: drawn && { ...drawn, row: drawn.row - cell[0], col: drawn.col - cell[1] },
      };
    });
    return undefined;
  },
};

/** It is the map that is edited, so the tools work only at the start. */
export const atStart = computed(() => player.frame.value?.moment === 0n);

const tool = computed(() => {
  if (!atStart.value || mode.value === 'move') return undefined;
  return mode.value === 'cells' ? CELLS_TOOL : CARRIER_TOOL;
});

const scene = computed(() => {
  const [frame, found] = [player.frame.value, highway.value];
  return frame && walkScene(frame, typeof found === 'object' && found.found ? found : undefined);
});

export const stage = { view, scene, tool };
