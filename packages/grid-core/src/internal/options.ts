/**
 * The options of the functions that were released without a check of their keys. Programs that pass
 * wrong ones must keep running, so they get a warning. A new function uses `Field.only`, which refuses.
 */
import { GridfallError } from '../errors';
import type { StrictOption } from '../input';
import { quote } from '../text/quote';
import { describe, isRecord } from './field';
import { nearMiss } from './near-miss';

/** Marks options that one entry has checked and passes on to another, which may take fewer keys. */
const CHECKED = Symbol.for('gridfall.checked');
const MOST_WARNINGS = 100;

const warned = new Set<string>();

/** Throws under `strict`, and otherwise warns, once for each message. */
export function warnOrRefuse(entry: string, reason: string, strict: boolean | undefined): void {
  const message = `${entry}: ${reason}`;
  if (strict) throw new GridfallError('bad-option', message);
  if (warned.has(message) || warned.size === MOST_WARNINGS) return;
  warned.add(message);
  console.warn(`Gridfall warning: ${message} With { strict: true }, this is an error.`);
}

/** Every key of a type of options, with its choices if it has any. The compiler tells when one is missing. */
export type KeysOf<Options> = Readonly<
  Record<Exclude<keyof Options, 'strict'>, 1 | readonly string[]>
>;

function findFault(key: string, value: unknown, keys: string[], others: string[]): string | false {
  // An option of a sibling function that is switched off asks for nothing.
  if (value === undefined || (value === false && others.includes(key))) return false;
  const likely = others.includes(key) ? undefined : nearMiss(key, keys);
  if (likely) return `Unknown option ${quote(key)}. Did you mean "${likely}"?`;
  return !!nearMiss(key, others) && `It has no option ${quote(key)}, only ${keys.join(', ')}.`;
}

/**
 * A copy of an entry's options, with only its keys.
 *
 * @param siblings - The keys of the package's other functions. A key that is like none of these
 * or of `own` is the caller's, and is passed over.
 */
export function readOptions<Options extends StrictOption>(
  entry: string,
  options: Options | undefined,
  own: KeysOf<Options>,
  siblings: object = own,
): Options {
  if (options && CHECKED in Object(options)) return options;
  const copy: Record<PropertyKey, unknown> = { [CHECKED]: true };
  const given: unknown = options ?? copy;
  if (given === copy) return copy as Options;
  const keys = [...Object.keys(own), 'strict'];
  if (!isRecord(given)) {
    const meant = Object.entries(own).find(([, words]) => [words].flat().includes(given))?.[0];
    const wanted = meant ? `{ ${meant}: '${given as string}' }` : `an object of ${keys.join(', ')}`;
    warnOrRefuse(entry, `The options are ${describe(given)}. Write ${wanted}.`, false);
    return copy as Options;
  }
  const strict = Boolean(given.strict);
  for (const key of keys) if (given[key] !== undefined) copy[key] = given[key];
  for (const key of Object.keys(given)) {
    const fault = !keys.includes(key) && findFault(key, given[key], keys, Object.keys(siblings));
    if (fault) warnOrRefuse(entry, fault, strict);
  }
  return copy as Options;
}
