import { parseShape, type Note } from '@gridfall/grid-core/formats';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { AnyPlayer } from '../player/player';
import type { Frame } from '../player/timeline';
import { Button, Section, Select } from '../ui/controls';
import { Entry } from '../ui/entry';
import { Editor } from './editor';
import type { Input } from './input';
import { openFile } from './open-file';
import { inPageWords } from './option-words';

const MOST_NOTES = 4;

const FIRST_ROWS = [
  { value: undefined, label: 'Header if words' },
  { value: true, label: 'Header' },
  { value: false, label: 'Data' },
];
const CELLS = [
  { value: undefined, label: 'Numbers' },
  { value: true, label: 'A digit each' },
];

interface InputProps {
  readonly input: Input;
  readonly onInput: (input: Input) => unknown;
}

interface SectionProps extends InputProps {
  readonly title: string;
  readonly placeholder: string;
  readonly player: AnyPlayer;
  readonly children?: ComponentChildren;
}

/** A file dropped anywhere, or anything pasted outside a field, becomes the input. */
function takeDrops(onInput: InputProps['onInput']): () => void {
  const stop = new AbortController();
  const take = (event: Event, data: DataTransfer | null): void => {
    const [file, text] = [data?.files.item(0), data?.getData('text')];
    const inField = (event.target as Element).matches('textarea, .entry input');
    if (inField && (!file || text)) return;
    event.preventDefault();
    // Spreadsheets put a picture of the cells on the clipboard, beside their text.
    if (text && (!file || event.type === 'paste')) onInput({ text });
    else if (file) void openFile(file, onInput);
  };
  const highlight = (on: boolean): boolean => document.body.classList.toggle('dropping', on);
  const on = <Type extends keyof DocumentEventMap>(
    type: Type,
    listener: (event: DocumentEventMap[Type]) => void,
  ): void => document.addEventListener(type, listener, { signal: stop.signal });
  on('dragover', (event) => {
    event.preventDefault();
    highlight(true);
  });
  on('dragleave', () => highlight(false));
  on('drop', (event) => {
    highlight(false);
    take(event, event.dataTransfer);
  });
  on('paste', (event) => take(event, event.clipboardData));
  return () => stop.abort();
}

function Notes({ notes = [] }: { notes?: readonly Note[] }): VNode | null {
  if (notes.length === 0) return null;
  return (
    <ul class="notes" aria-label="Notes">
      {notes.slice(0, MOST_NOTES).map(({ line, message }) => (
        <li key={message}>
          Line {line}: {inPageWords(message)}
        </li>
      ))}
      {notes.length > MOST_NOTES && <li>And {notes.length - MOST_NOTES} more.</li>}
    </ul>
  );
}

function ReadingOptions({ input, onInput }: InputProps): VNode {
  const change = (fields: Partial<Input>): unknown => onInput({ ...input, ...fields });
  return (
    <details open={(input.shape ?? input.header ?? input.digits) !== undefined || undefined}>
      <summary>Reading options</summary>
      <div class="pair">
        <Select
          label="First row"
          choices={FIRST_ROWS}
          value={input.header}
          onChange={(header) => change({ header })}
        />
        <Select
          label="Cells"
          choices={CELLS}
          value={input.digits}
          onChange={(digits) => change({ digits })}
        />
      </div>
      <Entry
        label="Shape of a flat list"
        placeholder="ROWSxCOLS"
        value={input.shape?.join('x') ?? ''}
        onEnter={(text) => change({ shape: text ? [...parseShape(text)] : undefined })}
      />
    </details>
  );
}

export function InputSection(props: SectionProps): VNode {
  const { title, placeholder, player, input, onInput, children } = props;
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => takeDrops(onInput), [onInput]);
  const fault = player.fault.value?.inSetup ? player.fault.value : undefined;
  const pick = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.item(0);
    if (file) void openFile(file, onInput);
    currentTarget.value = '';
  };
  return (
    <Section title={title}>
      <Editor
        label={title}
        text={input.text}
        placeholder={placeholder}
        fault={fault}
        onText={(text) => onInput({ ...input, npy: undefined, text })}
      />
      {!fault && <Notes notes={(player.frame.value as Frame | undefined)?.notes} />}
      <div class="row">
        <Button icon="open" label="Open a file" onClick={() => picker.current?.click()} />
        <span class="hint">or drop it on the page</span>
        <input ref={picker} type="file" hidden onChange={pick} />
      </div>
      {children}
      <ReadingOptions input={input} onInput={onInput} />
    </Section>
  );
}
