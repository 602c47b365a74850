/** One line at the foot of the window, about something that just happened. */
import { isGridfallError } from '@gridfall/grid-core';
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { IconButton } from '../ui/controls';

const GOOD_NEWS_MS = 3500;

const notice = signal<{ text: string; isWarning: boolean } | undefined>(undefined);

const standing = new Set<string>();

export function tell(text: string): void {
  const told = (notice.value = { text, isWarning: false });
  setTimeout(() => notice.value === told && dismiss(), GOOD_NEWS_MS);
}

/** A warning stays until it is dismissed, or the document changes. One that is `once` stays until its cause is gone. */
export function warn(text: string, { once = false } = {}): void {
  if (once && standing.has(text)) return;
  if (once) standing.add(text);
  notice.value = { text, isWarning: true };
}

/** Warns of a refusal. Any other error is a fault, and goes on up. */
export function warnOf(error: unknown): void {
  if (!isGridfallError(error)) throw error;
  warn(error.reason);
}

/** Takes away a passing notice, or the standing one whose cause is gone. */
export function dismiss(text?: string): void {
  const shown = notice.value?.text ?? '';
  if (text ? shown === text : !standing.has(shown)) notice.value = undefined;
  if (text) standing.delete(text);
}

export function Notice(): VNode {
  const { text, isWarning } = notice.value ?? {};
  return (
    <div class="notices" aria-live="polite">
      {text && (
        <div class="notice" role={isWarning ? 'alert' : undefined}>
          <p>{text}</p>
          {isWarning && (
            <IconButton icon="close" label="Dismiss" onClick={() => (notice.value = undefined)} />
          )}
        </div>
      )}
    </div>
  );
}
