/** A file is written under a temporary name and then renamed, so an older one is never damaged. */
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
import { FAULT, Failure } from '../terminal/failure';
import { onStop } from '../terminal/stop';
import { pour, type Chunks } from './chunks';
import { attempt } from './file-errors';

let drafts = 0;

/** Refuses a file that could not be written, before any work is spent on it. */
export function checkWritable(file: string): void {
  const stats = attempt('write', file, () => statSync(file, { throwIfNoEntry: false }));
  if (stats?.isDirectory()) {
    throw new Failure(`Cannot write ${file}: it is a folder. Name a file.`, FAULT);
  }
  attempt('write', file, () => accessSync(stats ? file : dirname(file), constants.W_OK));
}

export class Draft {
  private readonly file: string;
  private readonly target: string;
  /** Left out for a device or a named pipe, which a rename would replace. */
  private readonly temporary?: string;
  private readonly descriptor: number;
  private readonly withdraw: () => void;

  constructor(file: string) {
    this.file = file;
    // Through a link, it is the linked file that is replaced.
    this.target = existsSync(file) ? realpathSync(file) : file;
    const older = statSync(this.target, { throwIfNoEntry: false });
    if (!older || older.isFile()) {
      const name = `.gridfall-${process.pid}-${Date.now().toString(36)}-${drafts++}.tmp`;
      this.temporary = join(dirname(this.target), name);
    }
    const { temporary } = this;
    this.descriptor = attempt('write', file, () =>
      openSync(temporary ?? file, temporary ? 'wx' : 'w', older?.mode),
    );
    this.withdraw = onStop(() => {
      if (temporary) rmSync(temporary, { force: true });
    });
  }

  write(data: string | Uint8Array): void {
    attempt('write', this.file, () => writeFileSync(this.descriptor, data));
  }

  /** `durable` waits for the disk, so that the file also outlasts a power cut. */
  commit(durable = false): void {
    attempt('write', this.file, () => {
      if (durable && this.temporary) fsyncSync(this.descriptor);
      closeSync(this.descriptor);
      if (this.temporary) renameSync(this.temporary, this.target);
    });
    this.withdraw();
  }
}

export async function saveFile(file: string, chunks: Chunks): Promise<void> {
  const draft = new Draft(file);
  await pour(chunks, 'Saving', (bytes) => draft.write(bytes));
  draft.commit();
}
