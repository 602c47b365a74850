import type { VNode } from 'preact';
import { InputSection } from '../../input/input-section';
import { Examples, showExample } from '../../shell/examples';
import { Layout } from '../../shell/layout';
import { definePage } from '../../shell/page';
import { Button, Choices } from '../../ui/controls';
import { EXAMPLES } from './examples';
import { Brushes, LevelSection } from './level-section';
import { editing, model, options, player, takeInput } from './model';
import { hinted, undo } from './play';
import { PlaytestSection } from './playtest';
import { stage } from './scene';
import { optionsSchema, setupSchema } from './setup';
import { Scoreboard, Verdict } from './status';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const MODES = [
  { value: false, label: 'Play' },
  { value: true, label: 'Edit' },
];

function chooseMode(toEdit: boolean): void {
  options.value = { ...options.value, editing: toEdit };
  if (toEdit) void player.seek(0n);
}

function Toolbar(): VNode {
  const { hint, moment } = player.frame.value ?? {};
  const off = player.fault.value?.inSetup === true;
  return (
    <>
      <Choices label="Mode" choices={MODES} value={editing.value} onChange={chooseMode} />
      {editing.value ? (
        <Brushes />
      ) : (
        <>
          <Scoreboard />
          <div class="row">
            <Button
              icon="hint"
              label="Hint"
              disabled={off || !hint}
              onClick={() => (hinted.value = hint)}
            />
            <Button icon="undo" label="Undo" disabled={off || !moment} onClick={undo} />
          </div>
        </>
      )}
    </>
  );
}

function Inputs(): VNode {
  return (
    <>
      <Examples
        model={model}
        examples={EXAMPLES}
        isSame={(first, second) => first.input.text === second.input.text}
      />
      <LevelSection />
      <InputSection
        title="Your level"
        placeholder="Paste a level, a replay, or a matrix of colours"
        player={player}
        input={player.setup.value.input}
        onInput={takeInput}
      />
    </>
  );
}

function Body(): VNode {
  return (
    <Layout
      title="Match-3"
      summary="Swap two neighbours to line up three. Four, five or a corner makes a special. Play and Step hand the game to a bot."
      model={model}
      stage={stage}
      unit="Move"
      speeds={SPEEDS}
      toolbar={<Toolbar />}
      overlay={<Verdict />}
      inputs={<Inputs />}
      results={<PlaytestSection />}
    />
  );
}

export const page = definePage(model, {
  Body,
  setup: setupSchema,
  options: optionsSchema,
  begin: () => showExample(model, EXAMPLES[0]),
});
