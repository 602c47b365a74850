/** Where a batch's streamed rows go. */
import { closeSync, fsyncSync, ftruncateSync, openSync, statSync, writeFileSync } from 'node:fs';
import { Draft, saveFile } from '../io/draft';
import { attempt } from '../io/file-errors';
import { openSource } from '../io/source';
import { Failure } from '../terminal/failure';

export interface CsvSink {
  write(text: string): void;
  /** Makes what was written outlast a crash. */
  flush(): void;
  commit(): void | Promise<void>;
}

export function directSink(files: readonly string[]): CsvSink {
  const drafts = files.map((file) => new Draft(file));
  return {
    write: (text) => drafts.forEach((draft) => draft.write(text)),
    flush: () => undefined,
    commit: () => drafts.forEach((draft) => draft.commit()),
  };
}

/**
 * Rows gather in a journal beside the checkpoint, which records how many of its bytes count.
 * Bytes past that, from a run that was killed, are cut off: no row is lost or repeated.
 */
export function journalSink(files: readonly string[], checkpoint: string, bytes: number): CsvSink {
  const journal = `${checkpoint}.rows`;
  if ((statSync(journal, { throwIfNoEntry: false })?.size ?? 0) < bytes) {
    throw new Failure(
      `${journal} holds the rows of ${checkpoint}, and is missing or cut short. Put it back, or delete the checkpoint to start afresh.`,
    );
  }
  const write = <Result>(work: () => Result): Result => attempt('write', journal, work);
  const descriptor = write(() => openSync(journal, 'a'));
  write(() => ftruncateSync(descriptor, bytes));
  return {
    write: (text) => write(() => writeFileSync(descriptor, text)),
    flush: () => write(() => fsyncSync(descriptor)),
    async commit() {
      closeSync(descriptor);
      for (const file of files) await saveFile(file, openSource(journal, 'rows').chunks);
    },
  };
}
