/** What the shell needs of a page, and the keeping of its document, which all pages do alike. */
import { effect, untracked } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import type { AnyDocument } from '../document/document';
import { fromJson, toJson, type Schemas, type State } from '../document/state';
import { readStored, store } from '../document/storage';
import { dismiss, warn } from './notice';

export interface Page {
  readonly Body: FunctionComponent;
  readonly document: AnyDocument;
  /** Whether this tab has had the page open before, and still holds its document. */
  readonly isKnown: () => boolean;
  /** Opens what a link held, as one step. Throws a `GridfallError` if that is not this page's state. */
  restore(json: unknown): void;
}

const STORE_MS = 300;
const NOT_STORED =
  'The browser’s storage is full or blocked, so this will not survive a reload. Save it as a file.';

/** Stores the document soon after each change, and as the window goes. */
function keepStored(name: string, document: AnyDocument): void {
  let [timer, isKept] = [0, true];
  let shared = document.revision.peek();
  const write = (state: State<unknown, unknown>): void => {
    const revision = document.revision.peek();
    const wasKept = isKept;
    isKept = store(name, toJson(state), revision.isOwn && revision !== shared);
    if (isKept && !wasKept) dismiss(NOT_STORED);
    // Nothing is at stake while the page shows its first example.
    if (!isKept && revision !== shared) warn(NOT_STORED, { once: true });
    shared = revision;
  };
  effect(() => {
    if (document.player.playing.value) return;
    const { state } = document;
    clearTimeout(timer);
    timer = window.setTimeout(() => write(state), STORE_MS);
  });
  addEventListener('pagehide', () => write(document.state));
  addEventListener('visibilitychange', () => write(document.state));
}

export function definePage(
  name: string,
  document: AnyDocument,
  parts: Schemas<unknown, unknown> & Pick<Page, 'Body'>,
): Page {
  const own = readStored(name, 'sessionStorage');
  const stored = own ?? readStored(name, 'localStorage');
  try {
    if (stored !== undefined) document.begin(fromJson(stored, parts));
  } catch {
    warn('What the browser had stored for this page is damaged, so it starts afresh.');
  }
  keepStored(name, document);
  effect(() => {
    if (document.revision.value.count > 0) untracked(() => dismiss());
  });
  return {
    Body: parts.Body,
    document,
    isKnown: () => own !== undefined || document.player.showing.value !== undefined,
    restore(json) {
      const state = { ...fromJson(json, parts), draft: undefined };
      void document.replace(state, { isLink: true }).then(async (isOpen) => {
        const { fault } = document.player;
        if (!isOpen && fault.value && !document.player.showing.value) {
          warn(`This link did not open. ${fault.value.reason}`);
          await document.show();
        }
      });
    },
  };
}
