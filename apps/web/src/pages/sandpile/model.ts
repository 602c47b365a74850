import { boxContains, growBox, type Position } from '@gridfall/grid-core';
import { computed, signal } from '@preact/signals';
import { Engine } from '../../engine/engine';
import type { Input } from '../../input/input';
import { Player } from '../../player/player';
import { warn } from '../../shell/notice';
import type { Tool } from '../../stage/scene';
import { gatherStrokes } from '../../stage/stroke';
import { View } from '../../stage/view';
import { EXAMPLES } from './examples';
import { pileScene } from './scene';
import type { PileFrame, PileSession } from './session';
import type { Brush, Options, Setup } from './setup';

/** On the plane, a brush reaches this far beyond the pile. */
const REACH = 256;
const PUZZLE_LENGTH = 1000;

const engine = new Engine<Setup, PileSession>(
  () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
);

export const options = signal<Options>({ layer: 'heights' });
export const view = new View();
export const player = new Player<Setup, PileFrame, Options>({
  engine,
  setup: EXAMPLES[0].setup,
  look: options,
  speed: EXAMPLES[0].speed,
  describe({ start, rain }, target) {
    if (rain) return 'Raining';
    if (target === 'before-end') return 'Counting the steps';
    return target === 'end' && start.kind !== 'text' ? `Making the ${start.kind}` : 'Toppling';
  },
});

export const model = { player, view, options };
export const mode = signal<'move' | 'grains' | 'sink' | 'erase'>('move');
export const grainsADab = signal(1);

export function takeInput(input: Input): void {
  const { start, domain, mask } = player.setup.value;
  view.fit();
  // The pace of a large picture would finish a puzzle before it could be seen.
  if (start.kind !== 'text' && input.text.length < PUZZLE_LENGTH) player.speed.value = 5;
  const kept = start.kind === 'text' ? { domain, mask } : { domain: 'rectangle' as const };
  void player.solve({ start: { kind: 'text', input }, ...kept });
}

export function make(setup: Setup): void {
  view.fit();
  void player.load(setup, 'end');
}

const stroke = gatherStrokes(async (cells: Position[], brush: Brush) => {
  const setup = player.showing.value?.setup;
  if (!setup) return;
  player.pause();
  engine.drop();
  const { result, fault } = await engine.call(
    'Painting',
    setup,
    'paint',
    player.moment,
    cells,
    brush,
  );
  if (fault) warn(fault.reason);
  if (!result) return;
  options.value = { layer: 'heights' };
  await player.load(result);
});

const tool = computed((): Tool | undefined => {
  const [chosen, showing] = [mode.value, player.showing.value];
  if (chosen === 'move' || !showing || player.fault.value?.inSetup) return undefined;
  const brush = chosen === 'grains' ? grainsADab.value : chosen;
  const reach = growBox(showing.frame.box, showing.setup.domain === 'plane' ? REACH : 0);
  const drag = (cells: Position[]): void => {
    // A plane grows under the brush, and must not slide away from it.
    if (showing.setup.domain === 'plane') view.hold();
    stroke(cells, brush);
  };
  return { takes: (cell) => boxContains(reach, ...cell), press: (cell) => drag([cell]), drag };
});

const scene = computed(() => player.frame.value && pileScene(player.frame.value));

export const stage = { view, scene, tool };
