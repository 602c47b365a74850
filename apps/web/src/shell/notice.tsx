/** One line at the foot of the window, about something that just happened. */
import { isGridfallError } from '@gridfall/grid-core';
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { IconButton } from '../ui/controls';

const GOOD_NEWS_MS = 3500;

const notice = signal<{ text: string; isWarning: boolean } | undefined>(undefined);

export function tell(text: string): void {
  const told = (notice.value = { text, isWarning: false });
  setTimeout(() => notice.value === told && dismiss(), GOOD_NEWS_MS);
}

/** A warning stays until it is dismissed. */
export function warn(text: string): void {
  notice.value = { text, isWarning: true };
}

/** Warns of a refusal. Any other error is a fault, and goes on up. */
export function warnOf(error: unknown): void {
  if (!isGridfallError(error)) throw error;
  warn(error.reason);
}

export function dismiss(): void {
  notice.value = undefined;
}

export function Notice(): VNode {
  const { text, isWarning } = notice.value ?? {};
  return (
    <div class="notices" aria-live="polite">
      {text && (
        <div class="notice" role={isWarning ? 'alert' : undefined}>
          <p>{text}</p>
          {isWarning && <IconButton icon="close" label="Dismiss" onClick={dismiss} />}
        </div>
      )}
    </div>
  );
}
