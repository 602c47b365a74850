import type { Level } from '@gridfall/candy-crush';
import { GridfallError, type Shape } from '@gridfall/grid-core';
import { parseShape } from '@gridfall/grid-core/formats';
import type { VNode } from 'preact';
import { ArtIcon } from '../../candy/art-icon';
import { textFile } from '../../input/read';
import { download } from '../../share/keep-section';
import { Button, Choices, Section } from '../../ui/controls';
import { countOf, Entry } from '../../ui/entry';
import { Icon } from '../../ui/icon';
import { aimLevel, recolorLevel, resizeLevel } from './edit';
import { formatLevel } from './level-text';
import { changeLevel, editing, player } from './model';
import { brushes, brushName } from './scene';

const MAX_SIDE = 64;

function sizeOf(text: string): Shape {
  const shape = parseShape(text);
  if (Math.max(...shape) <= MAX_SIDE) return shape;
  throw new GridfallError('limit', `A board is ${MAX_SIDE}x${MAX_SIDE} at most.`);
}

export function Brushes(): VNode {
  const choices = brushes.value.map(({ name, mark }) => ({
    value: name,
    label: name,
    mark: typeof mark === 'string' ? <Icon name={mark} /> : <ArtIcon art={mark} />,
  }));
  const choose = (name: string): unknown => (brushName.value = name);
  return (
    <Choices
      look="brushes"
      label="Brush"
      choices={choices}
      value={brushName.value}
      onChange={choose}
    />
  );
}

function Fields({ level }: { level: Level }): VNode {
  const target = level.goals.find((goal) => goal.type === 'score')?.target;
  return (
    <>
      <Entry
        label="Name"
        value={level.name ?? ''}
        onEnter={(name) => changeLevel({ ...level, name: name || undefined })}
      />
      <div class="pair">
        <Entry
          label="Size"
          value={`${level.rows}x${level.cols}`}
          onEnter={(text) => changeLevel(resizeLevel(level, sizeOf(text)))}
        />
        <Entry
          label="Colours"
          value={String(level.colors)}
          onEnter={(text) => changeLevel(recolorLevel(level, countOf(text)))}
        />
        <Entry
          label="Moves"
          value={String(level.moves)}
          onEnter={(text) => changeLevel({ ...level, moves: countOf(text) })}
        />
        <Entry
          label="Score to reach"
          placeholder="None"
          value={String(target ?? '')}
          onEnter={(text) => changeLevel(aimLevel(level, countOf(text || '0')))}
        />
      </div>
    </>
  );
}

export function LevelSection(): VNode | null {
  const [level, setup] = [player.frame.value?.level, player.setup.value];
  if (!level || player.fault.value?.inSetup) return null;
  const name =
    level.name
      ?.toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join('-')
      .slice(0, 60) ?? 'level';
  return (
    <Section title="The level">
      {editing.value ? (
        <Fields level={level} />
      ) : (
        <p class="level-name">{level.name ?? 'Unnamed level'}</p>
      )}
      <div class="pair">
        <Entry
          label="Seed"
          value={String(setup.seed)}
          onEnter={(text) => player.load({ ...setup, seed: countOf(text), actions: [] })}
        />
        <Button
          icon="save"
          label="Save level"
          onClick={() => download(textFile(`${name}.json`, formatLevel(level)))}
        />
      </div>
    </Section>
  );
}
