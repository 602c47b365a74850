/**
 * Keeps two runs off one checkpoint. The holder rewrites `CHECKPOINT.lock` twice a second. On its own
 * machine, the process table says whether it lives; from another, the lock is watched for a change,
 * so no two clocks are compared. A holder that slept through a takeover finds out before its next save.
 */
import {
  closeSync,
  openSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, FileError } from '../files/file-error';
import { targetOf } from '../files/paths';
import { badFile } from './job';

const BEAT_MS = 500;
const SILENCE_MS = 5000;

interface Holder {
  readonly host: string;
  readonly pid: number;
  /** Equal for two processes that see one process table and one lock. */
  readonly table: string;
  readonly started?: string;
  readonly token: string;
}

function tryTo<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** On Linux, when a running process started, which tells it from a later one of the same number. */
function startOf(pid: number): string | undefined {
  const fields = tryTo(() =>
    readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)?.split(' '),
  );
  return fields?.[0] === 'Z' ? 'ended' : fields?.[19];
}

/** Undefined where only watching the lock can tell. */
function isRunning(holder: Partial<Holder>, self: Holder): boolean | undefined {
  if (holder.table !== self.table || !holder.pid) return undefined;
  try {
    process.kill(holder.pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ESRCH') return false;
  }
  const started = startOf(holder.pid);
  return started && holder.started ? started === holder.started : undefined;
}

export class Lock {
  private readonly path: string;
  private readonly self: Holder;
  private beats = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly checkpoint: string) {
    this.path = `${targetOf(checkpoint)}.lock`;
    const [host, { pid }] = [hostname(), process];
    const boot = tryTo(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim());
    const table = [host, boot, tryTo(() => readlinkSync('/proc/self/ns/pid')), this.path].join(' ');
    this.self = {
      token: Math.random().toString(36).slice(2),
      host,
      pid,
      table,
      started: startOf(pid),
    };
  }

  async acquire({
    signal,
    onNote,
  }: {
    signal?: AbortSignal;
    onNote?: (note: string) => void;
  }): Promise<void> {
    while (!this.create()) {
      const text = this.read();
      const holder = Object(tryTo(() => JSON.parse(text ?? '') as unknown)) as Partial<Holder>;
      let isLive = text === undefined ? false : isRunning(holder, this.self);
      if (isLive === undefined && text) {
        onNote?.(
          `Waiting ${SILENCE_MS / 1000} s, to see whether the run that locked ${this.checkpoint} has ended.`,
        );
      }
      for (let waited = 0; isLive === undefined && waited < SILENCE_MS; waited += 100) {
        await sleep(100);
        signal?.throwIfAborted();
        const now = this.read();
        if (now !== text) isLive = now !== undefined;
      }
      if (isLive) {
        const who = holder.pid
          ? ` (process ${holder.pid} on ${holder.host ?? 'another host'})`
          : '';
        throw badFile(
          `Another run${who} is using ${this.checkpoint}. Let it end, or name another checkpoint.`,
        );
      }
      await this.remove(text);
    }
    this.timer = setInterval(() => tryTo(() => this.beat()), BEAT_MS).unref();
    process.on('exit', this.release);
  }

  /** Refuses to go on if another run has taken over. */
  check(): void {
    const text = tryTo(() => this.read());
    if (text === undefined || text.includes(this.self.token)) return;
    throw badFile(`Another run has taken ${this.checkpoint} over, so this one ends here.`);
  }

  readonly release = (): void => {
    clearInterval(this.timer);
    process.off('exit', this.release);
    tryTo(() => this.read()?.includes(this.self.token) && rmSync(this.path));
  };

  /** Removes a dead run's lock. Runs take turns at this, or one could remove the lock that another has just made. */
  private async remove(stale: string | undefined): Promise<void> {
    const turn = `${this.path}.turn`;
    for (let waited = 0; !this.create(turn); waited += 10) {
      await sleep(10);
      // A turn lasts a moment, so this one's run was killed in it.
      if (waited >= SILENCE_MS) tryTo(() => rmSync(turn));
    }
    try {
      if (stale !== undefined && this.read() === stale)
        attempt('write', this.path, () => rmSync(this.path, { force: true }));
    } finally {
      tryTo(() => rmSync(turn));
    }
  }

  private text(): string {
    return `${JSON.stringify({ ...this.self, beats: this.beats++ })}\n`;
  }

  private create(path = this.path): boolean {
    try {
      writeFileSync(path, this.text(), { flag: 'wx' });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
      tryTo(() => rmSync(path));
      throw new FileError('write', this.checkpoint, error);
    }
  }

  /** It is opened afresh for each read and beat, which is when a network disk shows and sends changes. */
  private read(): string | undefined {
    try {
      return readFileSync(this.path, 'utf8');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw new FileError('read', this.path, error);
    }
  }

  private beat(): void {
    if (this.read() === undefined && this.create()) return;
    const descriptor = openSync(this.path, 'r+');
    try {
      if (readFileSync(descriptor, 'utf8').includes(this.self.token))
        writeSync(descriptor, this.text(), 0);
    } finally {
      closeSync(descriptor);
    }
  }
}
