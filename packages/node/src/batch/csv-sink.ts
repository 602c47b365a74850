/** Where a batch's streamed rows go. */
import { closeSync, fsyncSync, ftruncateSync, openSync, statSync, writeFileSync } from 'node:fs';
import { badFile } from '../checkpoint/job';
import { checkWritable, Draft } from '../files/draft';
import { attempt } from '../files/file-error';
import { chunksOfFile } from '../files/read';

export interface CsvSink {
  write(text: string | Uint8Array): void;
  /** Makes what was written outlast a crash. */
  flush(): void;
  commit(signal?: AbortSignal): void | Promise<void>;
  /** Ends every sink, whether it was committed or not. */
  close(): void;
}

export function directSink(files: readonly string[]): CsvSink {
  files.forEach(checkWritable);
  const drafts = files.map((file) => new Draft(file));
  return {
    write: (text) => drafts.forEach((draft) => draft.write(text)),
    flush: () => undefined,
    commit: () => drafts.forEach((draft) => draft.commit()),
    close: () => drafts.forEach((draft) => draft.discard()),
  };
}

/**
 * Rows gather in a journal beside the checkpoint, which records how many of its bytes count.
 * Bytes past that, from a run that was killed, are cut off: no row is lost or repeated.
 */
export function journalSink(files: readonly string[], checkpoint: string, bytes: number): CsvSink {
  const journal = `${checkpoint}.rows`;
  if ((statSync(journal, { throwIfNoEntry: false })?.size ?? 0) < bytes) {
    throw badFile(
      `${journal} holds the rows of ${checkpoint}, and is missing or cut short. Put it back, or delete the checkpoint to start afresh.`,
    );
  }
  const write = <Result>(work: () => Result): Result => attempt('write', journal, work);
  const descriptor = write(() => openSync(journal, 'a'));
  write(() => ftruncateSync(descriptor, bytes));
  return {
    write: (text) => write(() => writeFileSync(descriptor, text)),
    flush: () => write(() => fsyncSync(descriptor)),
    async commit(signal) {
      const copies = directSink(files);
      try {
        for await (const chunk of chunksOfFile(journal)) {
          signal?.throwIfAborted();
          copies.write(chunk);
        }
        await copies.commit();
      } finally {
        copies.close();
      }
    },
    close: () => closeSync(descriptor),
  };
}
