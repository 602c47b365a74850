import type { VNode } from 'preact';
import type { Player } from '../player/player';
import type { Frame, Moment } from '../player/timeline';
import { Section } from '../ui/controls';
import type { Model } from './page';

export interface Example<Setup> {
  readonly name: string;
  readonly setup: Setup;
  /** Where it opens. */
  readonly moment: Moment;
  readonly speed: number;
}

interface Stageable<Setup, Shown extends Frame, Look> {
  readonly player: Player<Setup, Shown, Look>;
  readonly view: Model<Setup, Shown, Look, unknown>['view'];
}

export function showExample<Setup, Shown extends Frame, Look>(
  { player, view }: Stageable<Setup, Shown, Look>,
  { setup, moment, speed }: Example<Setup>,
): void {
  view.fit();
  player.speed.value = speed;
  void player.load(setup, moment);
}

export function Examples<Setup, Shown extends Frame, Look>(props: {
  model: Stageable<Setup, Shown, Look>;
  examples: readonly Example<Setup>[];
  /** Whether two setups come from one example. By default they must be the same object. */
  isSame?: (first: Setup, second: Setup) => boolean;
}): VNode {
  const { model, examples, isSame = Object.is } = props;
  return (
    <Section title="Examples">
      <div class="chips">
        {examples.map((example) => (
          <button
            key={example.name}
            type="button"
            aria-pressed={isSame(example.setup, model.player.setup.value)}
            onClick={() => showExample(model, example)}
          >
            {example.name}
          </button>
        ))}
      </div>
    </Section>
  );
}
