import type { VNode } from 'preact';
import type { AnyDocument } from '../document/document';
import { isEqual } from '../document/state';
import type { Moment } from '../player/timeline';
import { Section } from '../ui/controls';

export interface Example<Setup> {
  readonly name: string;
  readonly setup: Setup;
  /** Where it opens. */
  readonly moment: Moment;
  readonly speed: number;
}

export function Examples<Setup>(props: {
  document: AnyDocument;
  examples: readonly Example<Setup>[];
  /** Whether two setups come from one example. By default they must be equal. */
  isSame?: (first: Setup, second: Setup) => boolean;
}): VNode {
  const { document, examples, isSame = isEqual } = props;
  return (
    <Section title="Examples">
      <div class="chips">
        {examples.map(({ name, ...fields }) => (
          <button
            key={name}
            type="button"
            aria-pressed={isSame(fields.setup, document.setup.value as Setup)}
            onClick={() => void document.replace(fields)}
          >
            {name}
          </button>
        ))}
      </div>
    </Section>
  );
}
