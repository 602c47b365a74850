import { existsSync } from 'node:fs';
import { checkWritable } from '../io/draft';
import { Failure } from '../terminal/failure';
import { printNote } from '../terminal/messages';
import { onStop } from '../terminal/stop';
import { jobDifference, readEnvelope, writeEnvelope } from './envelope';

const SAVE_EVERY_MS = 1000;
/** A large state is saved less often, so that saving takes a twentieth of the time at most. */
const WORK_PER_SAVE = 20;

/** Saves a run's state as it goes, on Ctrl-C or an error, and at its end. */
export class Checkpoint<State> {
  readonly file: string;
  private readonly command: string;
  private readonly job: object;
  private snapshot?: () => State;
  private withdraw?: () => void;
  private due = 0;

  constructor(file: string, command: string, job: object) {
    if (file === '-') throw new Failure('A checkpoint must be a file. Give it a name.');
    checkWritable(file);
    this.file = file;
    this.command = command;
    this.job = job;
  }

  /** The saved state, if the file exists. One from another job is refused, and left as it is. */
  async load(): Promise<State | undefined> {
    if (!existsSync(this.file)) return undefined;
    const saved = await readEnvelope(this.file, 'checkpoint');
    const difference = jobDifference(saved, { command: this.command, job: this.job });
    if (difference) {
      throw new Failure(
        `${this.file} is the checkpoint of another job: ${difference}. Repeat that job's options, or name another file.`,
      );
    }
    printNote(`Resuming from ${this.file}.`);
    return saved.state as State;
  }

  /** From now on, `snapshot` may be asked for the state between any two slices of the work. */
  watch(snapshot: () => State): void {
    this.snapshot = snapshot;
    this.due = Date.now() + SAVE_EVERY_MS;
    this.withdraw = onStop(() => {
      this.save();
      printNote(`Saved ${this.file}. Run the same command to go on.`);
    });
  }

  /** Call this often. It saves when a save is due. */
  tick(): void {
    if (Date.now() >= this.due) this.save();
  }

  /** Saves the finished state, so that a failure to write the result loses no work. */
  finish(): void {
    this.save();
    this.withdraw?.();
  }

  private save(): void {
    if (!this.snapshot) return;
    const started = Date.now();
    const { command, job } = this;
    writeEnvelope(this.file, { kind: 'checkpoint', command, job, state: this.snapshot() });
    this.due = Date.now() + Math.max(SAVE_EVERY_MS, (Date.now() - started) * WORK_PER_SAVE);
  }
}
