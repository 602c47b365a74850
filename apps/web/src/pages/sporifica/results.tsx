import type { VNode } from 'preact';
import { Facts, Section, Swatch, type Fact } from '../../ui/controls';
import { formatCell, formatCount, plural } from '../../ui/format';
import { answers, highway, player, turnCarrier } from './model';
import { nameOfColor } from './scene';
import { PARTS } from './setup';

const MOST_COLORS = 16;

/** The puzzle's carrier starts in the middle, facing up. Any other start gives other answers. */
function Start(): VNode | null {
  const { setup, frame } = player.showing.value ?? {};
  if (!frame) return null;
  const { heading, offset } = frame.start;
  const changes = [
    heading !== 'up' && `facing ${heading}`,
    offset && `at ${formatCell(offset).toLowerCase()} from the middle`,
  ].filter(Boolean);
  if (changes.length === 0) return null;
  return (
    <p class="hint">
      The carrier starts {changes.join(', ')}.{' '}
      {heading !== 'up' && setup?.heading && (
        <button type="button" class="link" onClick={() => void turnCarrier('up')}>
          Face up
        </button>
      )}
    </p>
  );
}

/** Without separators, ready to be pasted into the puzzle's page. */
function Answers(): VNode {
  const facts = PARTS.map(({ part }): Fact => {
    const answer = answers.value.at(part - 1);
    return [`Part ${part}`, typeof answer === 'string' ? 'None' : String(answer ?? '…')];
  });
  return (
    <Section title="Answers">
      <div aria-live="polite">
        <Facts look="headline" facts={facts} />
      </div>
      <Start />
      {answers.value.map(
        (answer, at) =>
          typeof answer === 'string' && (
            <p class="hint">
              Part {at + 1}: {answer}
            </p>
          ),
      )}
    </Section>
  );
}

function Counts(): VNode | null {
  if (!player.frame.value) return null;
  const { infections, position, heading, state, rule, census, colors } = player.frame.value;
  return (
    <Section title="The carrier">
      <Facts
        facts={[
          ['Infections', formatCount(infections)],
          ['Row', formatCount(position[0])],
          ['Column', formatCount(position[1])],
          ['Heading', heading],
          ['State', rule.states > 1 ? state : undefined],
        ]}
      />
      <ul class="legend" aria-label="Cells of each colour">
        {census.slice(0, MOST_COLORS).map((count, at) => (
          <li key={at}>
            <Swatch color={colors[at + 1]} label={`Colour ${at + 1}`} />
            {formatCount(count)}{' '}
            {rule.symbols && nameOfColor(rule, at + 1).replace(/^colour.*/, 'cells')}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Repeat(): VNode {
  const found = highway.value ?? 'Searching…';
  if (typeof found === 'string' || !found.found) {
    const text =
      typeof found === 'string' ? found : `None in the first ${plural(found.bursts, 'burst')}.`;
    return (
      <Section title="Highway">
        <p class="hint">{text}</p>
      </Section>
    );
  }
  return (
    <Section title={found.kind === 'highway' ? 'Highway' : 'Closed cycle'}>
      <Facts
        facts={[
          ['From burst', formatCount(found.onset)],
          ['Period', formatCount(found.period)],
          ['Drift (rows, columns)', found.drift.map(formatCount).join(', ')],
        ]}
      />
    </Section>
  );
}

export function Results(): VNode | null {
  return (
    <>
      <Answers />
      <Counts />
      <Repeat />
    </>
  );
}
