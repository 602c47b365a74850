import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { warn } from '../../shell/notice';
import { Chart } from '../../ui/chart';
import { Button, Facts, Section, Select } from '../../ui/controls';
import { countOf, Entry } from '../../ui/entry';
import { formatCount, formatShare } from '../../ui/format';
import { TaskBar } from '../../ui/task-bar';
import { doc, player } from './model';
import type { GameSession, Playtest } from './session';
import type { Options, Setup } from './setup';
import { Engine } from '../../engine/engine';

const BOTS = [
  { value: 'random', label: 'Random' },
  { value: 'greedy', label: 'Greedy' },
  { value: 'lookahead', label: 'Look-ahead' },
] as const;

/** A worker of its own, so that the game can go on meanwhile. */
const engine = new Engine<Setup, GameSession>(player.options.spawn);
const latest = signal<{ setup: Setup; playtest: Playtest } | undefined>(undefined);

async function run(): Promise<void> {
  await player.settled();
  const setup = doc.setup.value;
  engine.drop();
  const { result, fault } = await engine.call('Playtesting', setup, 'playtest', doc.options.value);
  if (fault) warn(fault.reason);
  if (result) latest.value = { setup, playtest: result };
}

function Report({ playtest }: { playtest: Playtest }): VNode {
  const { chart, wins, games, winRate, interval, scores } = playtest;
  return (
    <>
      <Chart svg={chart} label="Win rate by move limit" />
      <Facts
        facts={[
          ['Games won', `${formatCount(wins)} of ${formatCount(games)}`],
          ['Win rate', formatShare(winRate)],
          ['95% interval', interval.map(formatShare).join(' to ')],
          ['Median score', formatCount(scores.p50)],
        ]}
      />
    </>
  );
}

export function PlaytestSection(): VNode {
  const { bot, games } = doc.options.value;
  const choose = (fields: Partial<Options>): unknown => doc.choose(fields);
  const last = latest.value;
  const { input, seed } = doc.setup.value;
  return (
    <Section title="Playtest">
      <div class="pair">
        <Select label="Bot" choices={BOTS} value={bot} onChange={(to) => choose({ bot: to })} />
        <Entry
          label="Games"
          value={String(games)}
          onEnter={(text) => choose({ games: countOf(text, 1, 1e9) })}
        />
      </div>
      <Button label="Run the playtest" onClick={run} />
      <TaskBar task={engine.task} onCancel={() => engine.cancel()} />
      {last?.setup.input.text === input.text && last.setup.seed === seed && (
        <Report playtest={last.playtest} />
      )}
    </Section>
  );
}
