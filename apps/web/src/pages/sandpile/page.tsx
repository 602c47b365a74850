import { parseShape } from '@gridfall/grid-core/formats';
import type { VNode } from 'preact';
import { InputSection } from '../../input/input-section';
import { Examples } from '../../shell/examples';
import { Layout } from '../../shell/layout';
import { definePage } from '../../shell/page';
import { Choices, Section, Select } from '../../ui/controls';
import { bigCountOf, Entry } from '../../ui/entry';
import { Icon } from '../../ui/icon';
import { EXAMPLES, identityOf, sourceOf } from './examples';
import { chooseDomain, chooseLayer, doc, grainsADab, make, mode, stage, takeInput } from './model';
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

function Toolbar(): VNode {
  const layer = doc.setup.value.rain ? 'rain' : doc.options.value.layer;
  return (
    <>
      <Choices
        label="Tool"
        choices={MODES}
        value={mode.value}
        onChange={(to) => (mode.value = to)}
      />
      <Dabs />
      <Choices label="Show" choices={LAYERS} value={layer} onChange={chooseLayer} />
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
  const setup = doc.setup.value;
  const { start } = setup;
  return (
    <>
      <Examples document={doc} examples={EXAMPLES} />
      <Section title="Make one">
        <Entry
          label="Identity of size"
          action="Make"
          value={start.kind === 'identity' ? start.shape.join('x') : '512x512'}
          onEnter={(text) => make(identityOf(...parseShape(text.replace(/^\d+$/, '$&x$&'))))}
        />
        <Entry
          label="Source of grains"
          action="Make"
          value={start.kind === 'source' ? start.grains : '2^18'}
          onEnter={(text) => make(sourceOf(bigCountOf(text)))}
        />
      </Section>
      <InputSection
        title="Your pile"
        placeholder={'Paste a table, CSV, JSON or a NumPy array:\n\n4 5\n2 3'}
        document={doc}
        onInput={takeInput}
        takesPoints
      >
        {start.kind !== 'source' && (
          <Select
            label="It lies on a"
            choices={start.kind === 'text' ? DOMAINS : DOMAINS.slice(0, 2)}
            value={setup.domain}
            onChange={chooseDomain}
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
      document={doc}
      stage={stage}
      unit={doc.setup.value.rain ? 'Drop' : 'Step'}
      speeds={SPEEDS}
      toolbar={<Toolbar />}
      inputs={<Inputs />}
      results={<Results />}
    />
  );
}

export const page = definePage('sandpile', doc, {
  Body,
  setup: setupSchema,
  options: optionsSchema,
});
