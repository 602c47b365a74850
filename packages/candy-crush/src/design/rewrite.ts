import { argument, setJsonFields } from '@gridfall/grid-core/internal';
import { readGameFile } from '../game/read-file';
import { parseLevel } from '../level/parse';
import type { TuneRecord } from './tune';

/**
 * A level's text with the moves and stars of a tuning, and every other character as it was.
 *
 * @throws `bad-option` if the text holds no level as JSON; `bad-level`.
 * @example
 * writeFileSync(file, tunedText(readFileSync(file, 'utf8'), record));
 */
export function tunedText(text: string, record: Pick<TuneRecord, 'level'>): string {
  const field = argument('text', text);
  if (readGameFile(field.text("a level's JSON text")).kind !== 'level') {
    field.fail('This is a matrix or a replay. Write the tuned level as JSON instead.');
  }
  const { moves, stars } = parseLevel(argument('record', record).get('level').value);
  return setJsonFields(text, text.indexOf('{'), { moves, stars });
}
