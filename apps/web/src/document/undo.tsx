import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { IconButton } from '../ui/controls';
import type { AnyDocument } from './document';

/** The browser's own undo would splice old text into the editor, so the document's takes its place. */
function takeUndoKeys(document: AnyDocument): () => void {
  const stop = new AbortController();
  const act = (event: Event, isRedo: boolean): void => {
    if ((event.target as Element).matches('[data-unsent=true]')) return;
    event.preventDefault();
    void (isRedo ? document.redo() : document.undo());
  };
  const onKey = (event: KeyboardEvent): void => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    if (key === 'z' || (key === 'y' && event.ctrlKey)) act(event, key === 'y' || event.shiftKey);
  };
  const onInput = (event: InputEvent): void => {
    if (event.inputType.startsWith('history')) act(event, event.inputType === 'historyRedo');
  };
  addEventListener('keydown', onKey, stop);
  addEventListener('beforeinput', onInput, stop);
  return () => stop.abort();
}

export function UndoButtons({ document }: { document: AnyDocument }): VNode {
  useEffect(() => takeUndoKeys(document), [document]);
  return (
    <div class="history" role="group" aria-label="History">
      <IconButton
        icon="undo"
        label="Undo"
        disabled={!document.canUndo}
        onClick={() => document.undo()}
      />
      <IconButton
        icon="redo"
        label="Redo"
        disabled={!document.canRedo}
        onClick={() => document.redo()}
      />
    </div>
  );
}
