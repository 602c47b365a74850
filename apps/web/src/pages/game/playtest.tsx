import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { warn } from '../../shell/notice';
import { Chart } from '../../ui/chart';
import { Button, Facts, Section, Select } from '../../ui/controls';
import { countOf, Entry } from '../../ui/entry';
import { formatCount, formatShare } from '../../ui/format';
import { TaskBar } from '../../ui/task-bar';
import { newEngine, options, player } from './model';
import type { Playtest } from './session';
import type { Options } from './setup';

const BOTS = [
  { value: 'random', label: 'Random' },
  { value: 'greedy', label: 'Greedy' },
  { value: 'lookahead', label: 'Look-ahead' },
] as const;

/** A worker of its own, so that the game can go on meanwhile. */
const engine = newEngine();
const latest = signal<{ text: string; playtest: Playtest } | undefined>(undefined);

async function run(): Promise<void> {
  const setup = player.setup.value;
  engine.drop();
  const { result, fault } = await engine.call('Playtesting', setup, 'playtest', options.value);
  if (fault) warn(fault.reason);
  if (result) latest.value = { text: setup.input.text, playtest: result };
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
  const { bot, games } = options.value;
  const choose = (fields: Partial<Options>): unknown =>
    (options.value = { ...options.value, ...fields });
  const last = latest.value;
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
      <Button label="Run the playtest" disabled={player.fault.value?.inSetup} onClick={run} />
      <TaskBar task={engine.task} onCancel={() => engine.cancel()} />
      {last?.text === player.setup.value.input.text && <Report playtest={last.playtest} />}
    </Section>
  );
}
