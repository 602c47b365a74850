import { computed, signal } from '@preact/signals';
import type { VNode } from 'preact';
import { Engine } from '../../engine/engine';
import type { Input } from '../../input/input';
import { InputSection } from '../../input/input-section';
import { Player } from '../../player/player';
import { Examples, showExample } from '../../shell/examples';
import { Layout } from '../../shell/layout';
import { definePage } from '../../shell/page';
import { dark } from '../../shell/theme';
import { View } from '../../stage/view';
import { Choices, Facts, Section, Select } from '../../ui/controls';
import { formatCount, formatShape, plural } from '../../ui/format';
import { EXAMPLES } from './examples';
import { boardScene } from './scene';
import type { BoardFrame, BoardSession } from './session';
import { optionsSchema, setupSchema, type Options, type Setup } from './setup';

const ROUND_MS = 800;
const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const FLOATING = [
  { value: 'fall', label: 'Fall, and crushing goes on' },
  { value: 'stay', label: 'Stay where they are' },
] as const;
const LABELS = [
  { value: true, label: 'Numbers' },
  { value: false, label: 'Shapes only' },
];

const view = new View();
const options = signal<Options>({ numbers: true });
const player = new Player<Setup, BoardFrame, undefined>({
  engine: new Engine<Setup, BoardSession>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  ),
  setup: EXAMPLES[0].setup,
  look: signal(undefined),
  speed: 1,
  describe: () => 'Crushing',
  duration: () => ROUND_MS,
});
const model = { player, view, options };

const scene = computed(() => {
  const showing = player.showing.value;
  const shareAt = (now: number): number => Math.min(player.animationTime(now) / ROUND_MS, 1);
  return showing && boardScene(showing.frame, { ...options.value, dark: dark.value, shareAt });
});
const stage = { view, scene };

function takeInput(input: Input): void {
  view.fit();
  void player.solve({ ...player.setup.value, input });
}

function Toolbar(): VNode {
  const frame = player.frame.value;
  const next = frame?.doomed?.length
    ? `Next: ${plural(frame.doomed.length, 'candy', 'candies')}, ringed`
    : 'Next: a fall';
  return (
    <>
      <p class="caption">{frame?.ended ? 'The board is stable' : frame?.doomed && next}</p>
      <Choices
        label="Show"
        choices={LABELS}
        value={options.value.numbers}
        onChange={(numbers) => (options.value = { numbers })}
      />
    </>
  );
}

function Inputs(): VNode {
  const setup = player.setup.value;
  return (
    <>
      <Examples model={model} examples={EXAMPLES} />
      <InputSection
        title="Your board"
        placeholder={'Paste a table, CSV, JSON or LeetCode’s input line:\n\n[[1,1,1],[2,3,4]]'}
        player={player}
        input={setup.input}
        onInput={takeInput}
      >
        <Select
          label="Floating candies, with no run on the board"
          choices={FLOATING}
          value={setup.floating}
          onChange={(floating) =>
            player.load({ ...setup, floating }, player.frame.value?.ended ? 'end' : 0n)
          }
        />
      </InputSection>
    </>
  );
}

function Results(): VNode | null {
  if (!player.frame.value || player.fault.value?.inSetup) return null;
  const { outcome, grid, crushed, total, moment } = player.frame.value;
  return (
    <>
      <Section title="The whole cascade">
        <Facts
          look="headline"
          facts={[
            ['Rounds', formatCount(outcome.rounds)],
            ['Crushed', formatCount(outcome.crushed)],
          ]}
        />
      </Section>
      <Section title="The board">
        <Facts
          facts={[
            ['Size', formatShape(grid.shape)],
            ['Crushed in this round', moment === 'end' ? undefined : formatCount(crushed)],
            ['Crushed so far', formatCount(total)],
          ]}
        />
      </Section>
    </>
  );
}

function Body(): VNode {
  const frame = player.frame.value;
  return (
    <Layout
      title="Candy Crush"
      summary="Every run of three or more is crushed at once, and the rest fall. That repeats until the board is stable."
      model={model}
      stage={stage}
      unit={frame && BigInt(frame.number) !== frame.moment ? 'Step' : 'Round'}
      speeds={SPEEDS}
      toolbar={<Toolbar />}
      inputs={<Inputs />}
      results={<Results />}
    />
  );
}

export const page = definePage(model, {
  Body,
  setup: setupSchema,
  options: optionsSchema,
  begin: () => showExample(model, EXAMPLES[0]),
});
