/** The bytes of a file or of standard input, in chunks, read only as far as they are wanted. */
import { FileError } from '@gridfall/node';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { Failure, onFile } from '../terminal/failure';
import { printNote } from '../terminal/messages';

const CHUNK_BYTES = 1 << 20;
const STDIN = 'standard input';

export interface Source {
  /** What messages call it. */
  readonly name: string;
  /** Whether someone is typing it. */
  readonly typed?: boolean;
  /**
   * A chunk is good only until the next is taken. An empty one means that nothing has come yet:
   * await `ready` first.
   */
  readonly chunks: Iterable<Uint8Array>;
  readonly ready: () => Promise<void> | undefined;
}

let stdinTaken = false;

function* fileChunks(name: string, descriptor: number): Generator<Uint8Array> {
  const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  for (;;) {
    const length = onFile('read', name, () => readSync(descriptor, chunk));
    if (length === 0) break;
    yield new Uint8Array(chunk.buffer, 0, length);
  }
  if (descriptor !== 0) closeSync(descriptor);
}

function streamSource(stream: NodeJS.ReadStream): Source {
  const arrivals = stream[Symbol.asyncIterator]() as AsyncIterator<Uint8Array, undefined>;
  let next: IteratorResult<Uint8Array, undefined> | undefined;
  let starved = false;
  function* chunks(): Generator<Uint8Array> {
    while (!next?.done) {
      const chunk = next?.value ?? new Uint8Array(0);
      starved = !next;
      next = undefined;
      yield new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.length);
    }
  }
  async function wait(): Promise<void> {
    starved = false;
    next = await arrivals.next().catch((error: unknown) => {
      throw new FileError('read', STDIN, error);
    });
  }
  const ready = (): Promise<void> | undefined => (starved ? wait() : undefined);
  return { name: STDIN, typed: stream.isTTY, chunks: chunks(), ready };
}

/** `file` left out or `-` is standard input. `wanted` is what to ask a terminal for: "a board". */
export function openSource(file: string | undefined, wanted: string): Source {
  const ready = (): undefined => undefined;
  if (file !== undefined && file !== '-') {
    const descriptor = onFile('read', file, () => openSync(file, 'r'));
    return { name: file, chunks: fileChunks(file, descriptor), ready };
  }
  if (stdinTaken) throw new Failure('Standard input can be read only once. Name a file.');
  stdinTaken = true;
  if (onFile('read', STDIN, () => fstatSync(0)).isFile()) {
    return { name: STDIN, chunks: fileChunks(STDIN, 0), ready };
  }
  if (process.stdin.isTTY) {
    const keys = process.platform === 'win32' ? 'Ctrl-Z and Enter' : 'Ctrl-D';
    printNote(`Waiting for ${wanted}: type or paste it, then press ${keys}. Or name a file.`);
  }
  return streamSource(process.stdin);
}
