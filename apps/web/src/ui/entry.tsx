import { GridfallError, isGridfallError } from '@gridfall/grid-core';
import { parseCount } from '@gridfall/grid-core/formats';
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface EntryProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  /** The name of its button. Without one, the entry is taken on Enter or on leaving it. */
  readonly action?: string;
  /** May throw a `GridfallError`, which is shown under the entry. */
  readonly onEnter: (text: string) => unknown;
}

/** Reads an entry's text as a count that a number holds exactly. */
export function countOf(text: string, least = 0, most = Number.MAX_SAFE_INTEGER): number {
  const count = parseCount(text);
  if (count >= least && count <= most) return Number(count);
  throw new GridfallError('bad-option', `Give a whole number from ${least} to ${most}.`);
}

/** One line of text, such as a count, a size or a rule. */
export function Entry({ label, value, placeholder, action, onEnter }: EntryProps): VNode {
  const id = useId();
  const text = useSignal(value);
  const refusal = useSignal('');
  const taken = useRef(value);
  useLayoutEffect(() => {
    text.value = taken.current = value;
    refusal.value = '';
  }, [value]);
  const enter = (event: Event): void => {
    event.preventDefault();
    try {
      if (action || text.value !== taken.current) onEnter(text.value.trim());
      taken.current = text.value;
      refusal.value = '';
    } catch (error) {
      if (!isGridfallError(error)) throw error;
      refusal.value = error.reason;
    }
  };
  return (
    <form class="field" onSubmit={enter}>
      <label for={id}>{label}</label>
      <div class="entry">
        <input
          id={id}
          value={text.value}
          placeholder={placeholder}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          aria-invalid={refusal.value !== ''}
          aria-describedby={refusal.value ? `${id}-refusal` : undefined}
          onInput={(event) => (text.value = event.currentTarget.value)}
          onBlur={action ? undefined : enter}
        />
        {action && <button class="button">{action}</button>}
      </div>
      {refusal.value && (
        <p id={`${id}-refusal`} class="refusal" role="alert">
          {refusal.value}
        </p>
      )}
    </form>
  );
}
