import { GridfallError, isGridfallError } from '@gridfall/grid-core';
import { parseCount, parseShape } from '@gridfall/grid-core/formats';
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { inPageWords } from '../input/option-words';

interface EntryProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  /** The name of its button. Without one, the entry is taken on Enter or on leaving it. */
  readonly action?: string;
  /** May throw or reject with a `GridfallError`, which is shown under the entry. */
  readonly onEnter: (text: string) => unknown;
}

/** Reads a count, which may be grouped as the page prints it. */
export function bigCountOf(text: string): bigint {
  return parseCount(/^\d{1,3}([, ]\d{3})+$/.test(text) ? text.replace(/\D/g, '') : text);
}

/** Reads an entry's text as a count that a number holds exactly. */
export function countOf(text: string, least = 0, most = Number.MAX_SAFE_INTEGER): number {
  const count = bigCountOf(text);
  if (count >= least && count <= most) return Number(count);
  throw new GridfallError('bad-option', `Give a whole number from ${least} to ${most}.`);
}

/** Reads ROWSxCOLS, or one side of a square. */
export function shapeOf(text: string): [rows: number, cols: number] {
  return [...parseShape(text.replace(/^\d+$/, '$&x$&'))];
}

/** One line of text, such as a count, a size or a rule. */
export function Entry({ label, value, placeholder, action, onEnter }: EntryProps): VNode {
  const id = useId();
  const text = useSignal(value);
  const refusal = useSignal('');
  const taken = useRef(value);
  const latest = useRef(value);
  useLayoutEffect(() => {
    text.value = taken.current = latest.current = value;
    refusal.value = '';
  }, [value]);
  const enter = async (event: Event): Promise<void> => {
    event.preventDefault();
    const [entered, before] = [text.value, taken.current];
    refusal.value = '';
    if (!action && entered === before) return;
    try {
      taken.current = entered;
      await onEnter(entered.trim());
      // What was refused later, or came to the same value, gives way to the document's own.
      if (!action && text.value === entered) text.value = taken.current = latest.current;
    } catch (error) {
      if (!isGridfallError(error)) throw error;
      [refusal.value, taken.current] = [inPageWords(error.reason), before];
    }
  };
  return (
    <form class="field" onSubmit={(event) => void enter(event)}>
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
          data-unsent={text.value !== value}
          onInput={(event) => ([text.value, refusal.value] = [event.currentTarget.value, ''])}
          onBlur={action ? undefined : (event) => void enter(event)}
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
