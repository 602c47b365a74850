import { argument } from '@gridfall/grid-core/internal';
import { existsSync } from 'node:fs';
import { checkWritable } from '../files/draft';
import { badFile, jobDifference, readJob } from './job';

const SAVE_EVERY_MS = 1000;
/** A large state is saved less often, so that saving takes a twentieth of the time at most. */
const WORK_PER_SAVE = 20;

export interface CheckpointOptions {
  /** The kind of work, in words of your choice. */
  readonly command: string;
  /** Plain JSON of all that settles the result. The file of another command or job is refused. */
  readonly job: object;
  readonly signal?: AbortSignal;
  /** Is told, in a sentence, when the work is resumed, and when it is saved after a stop. */
  readonly onNote?: (note: string) => void;
}

export interface Checkpoint<State> {
  /** The state that an earlier run left, as it comes back from JSON. */
  readonly saved: State | undefined;
  /** Pass this to the work. It also stops the work if a save fails. */
  readonly signal: AbortSignal;
  /** From now on, `state` may be called whenever the event loop turns. It gives what JSON can hold. */
  readonly track: (state: () => State) => void;
}

async function load(file: string, options: CheckpointOptions): Promise<unknown> {
  if (!existsSync(file)) return undefined;
  const { readEnvelope } = await import('./envelope');
  const saved = await readEnvelope(file, 'checkpoint');
  const difference = jobDifference(saved, options);
  if (difference) {
    const remedy = "Repeat that job's options, or name another file.";
    throw badFile(`${file} is the checkpoint of another job: ${difference}. ${remedy}`);
  }
  options.onNote?.(`Resuming from ${file}.`);
  return saved.state;
}

/**
 * Runs `work`, and saves its state about once a second, when it fails or is stopped, and at its end.
 *
 * @throws `bad-file` for a file that is damaged or from another job, which is left as it is. `FileError`.
 * @example
 * const job = { command: 'my walk', job: { rule: 'RLR' } };
 * await withCheckpoint('walk.ckpt', job, async ({ saved, track, signal }) => {
 *   const carrier = saved ? Carrier.restore(saved) : Carrier.start(null, job.job);
 *   track(() => carrier.toJSON());
 *   await runJobAsync(carrier.advanceJob(10n ** 10n - carrier.bursts), { signal });
 * });
 */
export async function withCheckpoint<State, Result>(
  file: string,
  options: CheckpointOptions,
  work: (checkpoint: Checkpoint<State>) => Promise<Result>,
): Promise<Result> {
  const fields = argument('options', options).only(['command', 'job', 'signal', 'onNote']);
  const [command, job] = [fields.get('command').text(), readJob(fields.get('job'))];
  checkWritable(file);
  const { writeEnvelope } = await import('./envelope');
  const saved = (await load(file, options)) as State | undefined;
  const saving = new AbortController();
  let stateOf: (() => State) | undefined;
  const save = (): boolean => {
    if (!stateOf || saving.signal.aborted) return false;
    writeEnvelope(file, { kind: 'checkpoint', command, job, state: stateOf() });
    return true;
  };
  const saveAgain = (): void => {
    const started = Date.now();
    try {
      save();
      timer = setTimeout(
        saveAgain,
        Math.max(SAVE_EVERY_MS, (Date.now() - started) * WORK_PER_SAVE),
      );
    } catch (error) {
      saving.abort(error);
    }
  };
  let timer = setTimeout(saveAgain, SAVE_EVERY_MS);
  const signal = AbortSignal.any([saving.signal, ...(options.signal ? [options.signal] : [])]);
  let result: Result;
  try {
    result = await work({ saved, signal, track: (state) => (stateOf = state) });
  } catch (error) {
    if (save()) options.onNote?.(`Saved ${file}. Run the same job again to go on.`);
    throw error;
  } finally {
    clearTimeout(timer);
  }
  saving.signal.throwIfAborted();
  // So that a failure to write the result loses no work.
  save();
  return result;
}
