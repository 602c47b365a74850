import { parseCount, parseShape } from '@gridfall/grid-core/formats';
import type { VNode } from 'preact';
import { InputSection } from '../../input/input-section';
import { Examples, showExample } from '../../shell/examples';
import { Layout } from '../../shell/layout';
import { definePage } from '../../shell/page';
import { Choices, Section, Select } from '../../ui/controls';
import { Entry } from '../../ui/entry';
import { Icon } from '../../ui/icon';
import { EXAMPLES, identityOf, sourceOf } from './examples';
import { grainsADab, make, mode, model, options, player, stage, takeInput } from './model';
import { Results } from './results';
import { optionsSchema, setupSchema } from './setup';

const SPEEDS = [1, 2, 5, 10, 30, 100, 300, 1000, 3000, 10_000];

const MODES = [
  { value: 'move', label: 'Move', mark: <Icon name="move" /> },
  { value: 'grains', label: 'Grains', mark: <Icon name="brush" /> },
  { value: 'sink', label: 'Sinks', mark: <Icon name="sink" /> },
  { value: 'erase', label: 'Erase', mark: <Icon name="erase" /> },
] as const;
const DABS = [1, 4, 64, 1024].map((value) => ({ value, label: `+${value}` }));
const LAYERS = [
  { value: 'heights', label: 'Heights' },
  { value: 'odometer', label: 'Odometer' },
  { value: 'rain', label: 'Rain' },
] as const;
const DOMAINS = [
  { value: 'rectangle', label: 'Rectangle' },
  { value: 'cylinder', label: 'Cylinder' },
  { value: 'torus', label: 'Torus' },
  { value: 'plane', label: 'Endless plane' },
] as const;

async function switchLayer(layer: (typeof LAYERS)[number]['value']): Promise<void> {
  const setup = player.setup.value;
  options.value = { layer: layer === 'rain' ? 'heights' : layer };
  if (layer !== 'rain') {
    if (setup.rain) await player.load({ ...setup, rain: undefined }, 'end');
  } else if (await player.load({ ...setup, rain: { seed: 0, model: 'btw' } })) {
    player.speed.value = 30;
    await player.play();
  }
}

function Toolbar(): VNode {
  const layer = player.setup.value.rain ? 'rain' : options.value.layer;
  return (
    <>
      <Choices
        label="Tool"
        choices={MODES}
        value={mode.value}
        onChange={(to) => (mode.value = to)}
      />
      <Dabs />
      <Choices label="Show" choices={LAYERS} value={layer} onChange={switchLayer} />
    </>
  );
}

function Dabs(): VNode | null {
  if (mode.value !== 'grains') return null;
  const choose = (grains: number): unknown => (grainsADab.value = grains);
  return (
    <Choices label="Grains to add" choices={DABS} value={grainsADab.value} onChange={choose} />
  );
}

function Inputs(): VNode {
  const setup = player.setup.value;
  const { start } = setup;
  return (
    <>
      <Examples model={model} examples={EXAMPLES} />
      <Section title="Make one">
        <Entry
          label="Identity of size"
          action="Make"
          value={start.kind === 'identity' ? start.shape.join('x') : '512x512'}
          onEnter={(text) =>
            make(identityOf(...parseShape(/[x×]/i.test(text) ? text : `${text}x${text}`)))
          }
        />
        <Entry
          label="Source of grains"
          action="Make"
          value={start.kind === 'source' ? start.grains : '2^18'}
          onEnter={(text) => make(sourceOf(parseCount(text)))}
        />
      </Section>
      <InputSection
        title="Your pile"
        placeholder={'Paste a table, CSV, JSON or a NumPy array:\n\n4 5\n2 3'}
        player={player}
        input={start.kind === 'text' ? start.input : { text: '' }}
        onInput={takeInput}
      >
        {start.kind !== 'source' && (
          <Select
            label="It lies on a"
            choices={start.kind === 'text' ? DOMAINS : DOMAINS.slice(0, 2)}
            value={setup.domain}
            onChange={(domain) =>
              player.load({ ...setup, domain }, player.frame.value?.ended ? 'end' : 0n)
            }
          />
        )}
      </InputSection>
    </>
  );
}

function Body(): VNode {
  return (
    <Layout
      title="Sandpile"
      summary="A cell with four grains topples, and gives one to each neighbour. Sand that crosses the edge is lost."
      model={model}
      stage={stage}
      unit={player.setup.value.rain ? 'Drop' : 'Step'}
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
