/**
 * Writes to a named pipe. A plain open or write would stop the whole program until someone reads, and
 * nothing could interrupt it. So neither waits here: each is tried again after a pause.
 */
import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { FileError } from './file-error';

const LONGEST_PAUSE_MS = 50;

export class Pipe {
  private descriptor: number | undefined;
  private isEnded = false;
  private sent = Promise.resolve();

  constructor(
    private readonly file: string,
    private readonly signal?: AbortSignal,
  ) {}

  /** Resolves when the reader has taken this and all before it. */
  write(data: string | Uint8Array): Promise<void> {
    return (this.sent = this.sent.then(() => this.send(Buffer.from(data))));
  }

  commit(): Promise<void> {
    return this.write('');
  }

  discard(): void {
    if (!this.isEnded && this.descriptor !== undefined) closeSync(this.descriptor);
    this.isEnded = true;
  }

  private async send(bytes: Uint8Array): Promise<void> {
    for (let pauses = 0; !this.isEnded;) {
      this.signal?.throwIfAborted();
      try {
        this.descriptor ??= openSync(this.file, constants.O_WRONLY | constants.O_NONBLOCK);
        if (bytes.length === 0) return;
        bytes = bytes.subarray(writeSync(this.descriptor, bytes));
        pauses = 0;
      } catch (error) {
        // There is no reader yet, or it is behind.
        const { code } = error as NodeJS.ErrnoException;
        if (code !== 'ENXIO' && code !== 'EAGAIN') throw new FileError('write', this.file, error);
        await new Promise((resume) => setTimeout(resume, Math.min(pauses++, LONGEST_PAUSE_MS)));
      }
    }
  }
}
