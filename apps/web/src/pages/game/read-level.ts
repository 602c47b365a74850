import { Game, parseLevel, readGameFileJob, type Level } from '@gridfall/candy-crush';
import type { Form, Job } from '@gridfall/grid-core';
import type { Note } from '@gridfall/grid-core/formats';
import { formatLevel } from './level-text';
import type { Setup } from './setup';

export interface Given {
  /** A replay is taken apart into its level, seed and actions. */
  readonly setup: Setup;
  readonly level: Level;
  /** Set for a bare matrix. */
  readonly form?: Form;
  readonly notes?: readonly Note[];
}

export function* readLevel(setup: Setup): Job<Given> {
  const { text, npy, ...options } = setup.input;
  const file = yield* readGameFileJob(text, options);
  const { notes } = file;
  if (file.kind === 'level') return { setup, level: file.level, notes };
  if (file.kind === 'matrix') {
    return {
      setup,
      level: parseLevel(file.grid),
      form: npy ? { notation: 'npy' } : file.form,
      notes,
    };
  }
  const { level, seed, rules, actions } = (yield* Game.restoreJob(file.replay)).save();
  return {
    level,
    setup: { input: { text: formatLevel(level) }, seed, rules, actions: [...actions] },
  };
}
