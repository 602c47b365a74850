/** A file is written under a temporary name and then renamed, so an older one is never damaged. */
import { argument } from '@gridfall/grid-core/internal';
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { RunOptions } from '../run-job';
import { writeChunks, type Chunks } from './chunks';
import { attempt, FileError } from './file-error';

let made = 0;
/** The drafts under way, whose temporary files go if the program exits. */
const open = new Set<Draft>();

function discardAll(): void {
  for (const draft of open) draft.discard();
}

/**
 * Refuses a file that could not be written, before any work is spent on it.
 *
 * @throws `FileError`
 */
export function checkWritable(file: string): void {
  argument('file', file).text("a file's path");
  const stats = attempt('write', file, () => statSync(file, { throwIfNoEntry: false }));
  if (stats?.isDirectory()) throw new FileError('write', file, { code: 'EISDIR' });
  attempt('write', file, () => accessSync(stats ? file : dirname(file), constants.W_OK));
}

export class Draft {
  private readonly target: string;
  /** Left out for a device or a named pipe, which a rename would replace. */
  private readonly temporary?: string;
  private descriptor: number | undefined;

  constructor(private readonly file: string) {
    checkWritable(file);
    // Through a link, it is the linked file that is replaced.
    this.target = existsSync(file) ? realpathSync(file) : file;
    const older = statSync(this.target, { throwIfNoEntry: false });
    if (!older || older.isFile()) {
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
      if (this.temporary) renameSync(this.temporary, this.target);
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

/**
 * Saves a file under a temporary name and then renames it, so that a failed or interrupted save leaves
 * an older file whole.
 *
 * @throws `FileError`, or whatever making the chunks throws.
 * @example
 * await saveFile('identity.png', pngChunks(identity([512, 512])));
 */
export async function saveFile(file: string, chunks: Chunks, options?: RunOptions): Promise<void> {
  const draft = new Draft(file);
  try {
    await writeChunks(chunks, (bytes) => draft.write(bytes), options);
    draft.commit();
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
  const draft = new Draft(file);
  try {
    draft.write(data);
    draft.commit(options);
  } finally {
    draft.discard();
  }
}
