/** Tells a level from a replay from a bare matrix, and reads each. */
import { Game, parseLevel, type Level } from '@gridfall/candy-crush';
import type { Form, Job } from '@gridfall/grid-core';
import type { Note } from '@gridfall/grid-core/formats';
import { readInput } from '../../input/read';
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

const FENCE = /^\s*(```|~~~)/;

/** The text with its title and code fence blanked, if it holds a JSON object that is not a grid. */
function findObject(text: string): { json: string; notes: Note[] } | undefined {
  const lines = text.split(/\r\n?|\n/).map((line) => (FENCE.test(line) ? '' : line));
  const first = lines.findIndex((line) => /[[{]/.test(line));
  const json = lines.map((line, at) => (at < first ? '' : line)).join('\n');
  const isGrid = !json.includes('"version"') && /\b(data|grid)["']?\s*:/.test(json);
  if (isGrid || !/^\s*\{(?!\s*[{\d])/.test(json)) return undefined;
  const skipped = lines.slice(0, first).flatMap((line, at) => (line.trim() ? at + 1 : []));
  return { json, notes: skipped.map((line) => ({ line, message: 'Skipped a title.' })) };
}

export function* readLevel(setup: Setup): Job<Given> {
  const { json, notes } = findObject(setup.input.text) ?? {};
  if (json === undefined) {
    const read = yield* readInput(setup.input);
    return { setup, level: parseLevel(read.grid), form: read.form, notes: read.notes };
  }
  if (!/"format"\s*:\s*"gridfall-replay"/.test(json))
    return { setup, level: parseLevel(json), notes };
  const { level, seed, rules, actions } = (yield* Game.restoreJob(json)).save();
  return {
    level,
    setup: { input: { text: formatLevel(level) }, seed, rules, actions: [...actions] },
  };
}
