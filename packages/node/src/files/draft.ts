/** A file is written under a temporary name and then renamed, so an older one is never damaged. */
import { argument } from '@gridfall/grid-core/internal';
import {
  closeSync,
  fsyncSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { RunOptions } from '../run-job';
import { writeChunks, type Chunks } from './chunks';
import { attempt } from './file-error';
import { checkWritable, targetOf } from './paths';
import { Pipe } from './pipe';

/** The pauses between the tries of a rename. */
const RETRY_MS = [10, 20, 40, 80, 150, 300, 400];

let made = 0;
/** The drafts under way, whose temporary files go if the program exits. */
const open = new Set<Draft>();

export function discardAll(): void {
  for (const draft of open) draft.discard();
}

/** Whether a failure may pass by itself: virus scanners and indexers hold a new file for a moment. */
export function mayPass(error: unknown): boolean {
  return ['EPERM', 'EACCES', 'EBUSY'].includes((Object(error) as { code?: string }).code ?? '');
}

function renamePatiently(from: string, to: string): void {
  for (const pause of RETRY_MS) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!mayPass(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  renameSync(from, to);
}

export class Draft {
  private readonly target: string;
  /** Left out for a device or a named pipe, which a rename would replace. */
  private readonly temporary?: string;
  private descriptor: number | undefined;

  constructor(private readonly file: string) {
    checkWritable(file);
    const older = statSync(file, { throwIfNoEntry: false });
    this.target = file;
    if (!older || older.isFile()) {
      // Through a link, it is the linked file that is replaced.
      this.target = targetOf(file);
      const name = [process.pid, Math.random().toString(36).slice(2), made++].join('-');
      this.temporary = join(dirname(this.target), `.gridfall-${name}.tmp`);
    }
    const { temporary } = this;
    this.descriptor = attempt('write', file, () =>
      openSync(temporary ?? file, temporary ? 'wx' : 'w', older?.mode),
    );
    if (open.add(this).size === 1) process.on('exit', discardAll);
  }

  write(data: string | Uint8Array): void {
    attempt('write', this.file, () => writeFileSync(this.descriptor as number, data));
  }

  /** `durable` waits for the disk, so that the file also outlasts a power cut. */
  commit({ durable = false } = {}): void {
    attempt('write', this.file, () => {
      if (durable && this.temporary) fsyncSync(this.descriptor as number);
      this.close();
      if (this.temporary) renamePatiently(this.temporary, this.target);
    });
  }

  /** Ends every draft. After `commit`, there is nothing left to remove. */
  discard(): void {
    if (open.delete(this) && open.size === 0) process.off('exit', discardAll);
    this.close();
    if (this.temporary) rmSync(this.temporary, { force: true });
  }

  private close(): void {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A draft, or for a named pipe a stand-in whose writes and commit must be awaited. */
export function openDraft(file: string, signal?: AbortSignal): Draft | Pipe {
  checkWritable(file);
  const isPipe = statSync(file, { throwIfNoEntry: false })?.isFIFO();
  return isPipe ? new Pipe(file, signal) : new Draft(file);
}

/** Saves a text so that it outlasts a power cut. */
export async function saveDurably(file: string, text: string, signal?: AbortSignal): Promise<void> {
  const draft = openDraft(file, signal);
  try {
    await draft.write(text);
    await draft.commit({ durable: true });
  } finally {
    draft.discard();
  }
}

/**
 * Saves a file under a temporary name and then renames it, so that a failed or interrupted save leaves
 * an older file whole.
 *
 * @throws `FileError`, or whatever making the chunks throws.
 * @example
 * await saveFile('identity.png', pngChunks(identity([512, 512])));
 */
export async function saveFile(file: string, chunks: Chunks, options?: RunOptions): Promise<void> {
  const draft = openDraft(file, options?.signal);
  try {
    await writeChunks(chunks, (bytes) => draft.write(bytes), options);
    await draft.commit();
  } finally {
    draft.discard();
  }
}

/**
 * `saveFile` for contents that are at hand, such as in a unit of a batch.
 *
 * @param options - With `durable`, it waits for the disk, so that the file outlasts a power cut.
 */
export function saveFileSync(
  file: string,
  data: string | Uint8Array,
  options?: { readonly durable?: boolean },
): void {
  const durable = argument('options', options ?? {})
    .only(['durable'])
    .get('durable')
    .flag();
  if (!(data instanceof Uint8Array)) argument('data', data).text('a string or bytes');
  const draft = new Draft(file);
  try {
    draft.write(data);
    draft.commit({ durable });
  } finally {
    draft.discard();
  }
}
