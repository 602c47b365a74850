import { parseLevel, type GameState, type LevelFile } from '@gridfall/candy-crush';
import { computed, effect, signal } from '@preact/signals';
import { Engine } from '../../engine/engine';
import type { Input } from '../../input/input';
import { Player } from '../../player/player';
import { View } from '../../stage/view';
import { EXAMPLES } from './examples';
import { formatLevel } from './level-text';
import { lengthOf, phaseAt, phasesOf } from './phases';
import type { GameFrame, GameSession } from './session';
import type { Options, Setup } from './setup';

export function newEngine(): Engine<Setup, GameSession> {
  return new Engine(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
}

export const view = new View();
export const options = signal<Options>({ editing: false, bot: 'greedy', games: 500 });
export const player: Player<Setup, GameFrame, undefined> = new Player<Setup, GameFrame, undefined>({
  engine: newEngine(),
  setup: EXAMPLES[0].setup,
  look: signal(undefined),
  speed: 1,
  describe: () => 'Playing',
  duration: () => lengthOf(phases.value),
  amend: (setup, { amended }) => amended ?? setup,
});
export const model = { player, view, options };

export const phases = computed(() => {
  const frame = player.frame.value;
  return frame ? phasesOf(frame.before, frame.events) : [];
});

/** It is the opening that is edited, so a move that is played ends the editing. */
export const editing = computed(() => options.value.editing && player.frame.value?.moment === 0n);

/** The state that the animation has come to, while it runs. */
export const passing = signal<GameState | undefined>(undefined);

effect(() => {
  const all = phases.value;
  let request = 0;
  const follow = (): void => {
    const phase = phaseAt(all, player.animationTime(performance.now()));
    passing.value = phase?.before;
    if (phase) request = requestAnimationFrame(follow);
  };
  follow();
  return () => cancelAnimationFrame(request);
});

export function takeInput(input: Input): void {
  view.fit();
  void player.load({ input, seed: player.setup.value.seed, actions: [] });
}

/** Throws at once for a level that is not sound, and so leaves the old one. */
export function changeLevel(level: LevelFile): Promise<boolean> {
  const text = formatLevel(parseLevel(level));
  return player.load({ input: { text }, seed: player.setup.value.seed, actions: [] });
}
