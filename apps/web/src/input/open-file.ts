import { Engine } from '../engine/engine';
import { dismiss, warn } from '../shell/notice';
import type { FileSession } from './file-worker';
import type { Input } from './input';

const MAX_FILE_BYTES = 2 ** 27;

export const fileEngine = new Engine<Uint8Array, FileSession>(
  () => new Worker(new URL('./file-worker.ts', import.meta.url), { type: 'module' }),
);

export async function openFile(file: File, onInput: (input: Input) => unknown): Promise<void> {
  if (file.size > MAX_FILE_BYTES) {
    warn(`${file.name} is over 128 MiB. Use the command line for this one.`);
    return;
  }
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) {
    warn(`${file.name} could not be read. Give a file, not a folder.`);
    return;
  }
  dismiss();
  fileEngine.drop();
  const { result, fault } = await fileEngine.call('Reading', new Uint8Array(buffer), 'read');
  if (fault)
    warn(`${file.name}:${fault.line ? `${fault.line}:${fault.column}:` : ''} ${fault.reason}`);
  if (result) onInput(result);
}
