/** One cell's text as an exact whole number. Decimals are shifted as digits, never as floats. */
import type { ErrorCode, Place } from '../../../errors';
import { MAX_DIGITS } from '../../../limits';
import { quote } from '../../../text/quote';
import type { Reading } from './reading';

const NUMBER = /^([-+−]?)(?=\.?\d)(\d*)(?:[.,](\d*))?(?:e([-+]?\d+))?$/i;
const REMEDY = 'Cells must be 0, 1, 2, …';

/** Whether a word is a number of any kind, even one that no cell may hold. */
export function isNumber(word: string): boolean {
  return NUMBER.test(word);
}

function explain(word: string): string {
  if (word === '') return 'This cell is empty. Write 0 in it.';
  if (/^(\.\.\.|…)$/.test(word)) {
    return `${quote(word)} stands for cells that were left out. Save the whole array, with numpy.save or numpy.savetxt.`;
  }
  if (/^[.#WF]+$/.test(word)) return `${quote(word)} looks like a map, not a number. ${REMEDY}`;
  if (/^\d+([,;|]\d*)+$/.test(word)) {
    return `${quote(word)} is not one number. Use one separator throughout (space, tab, comma or semicolon), and no thousands marks.`;
  }
  return `${quote(word)} is not a number. ${REMEDY}`;
}

/** `commas` says that commas part the cells, so that a leading zero betrays a thousands mark. */
export function parseCell(
  reading: Reading,
  word: string,
  place: Place,
  commas: boolean,
): number | bigint {
  if (/^(0|[1-9]\d{0,14})$/.test(word)) return Number(word);
  const refuse = (fault: string, code: ErrorCode = 'bad-cell'): never =>
    reading.cursor.fail(code, `${quote(word)} ${fault}`, place);
  const match = NUMBER.exec(word) ?? reading.cursor.fail('bad-cell', explain(word), place);
  const [, sign, whole] = match;
  const fraction = match.at(3) ?? '';
  const exponent = Number(match.at(4) ?? 0);
  if (commas && /^0\d/.test(word)) {
    refuse('has a leading zero, as in 1,000. Write numbers without thousands marks or padding.');
  }
  const digits = (whole + fraction).replace(/^0+/, '');
  const shift = exponent - fraction.length;
  if (word.length > 2 * MAX_DIGITS || (digits && digits.length + shift > MAX_DIGITS)) {
    const hint = /^\d+$/.test(word)
      ? 'If each digit is a cell, pass { digits: true }.'
      : 'Use a smaller number.';
    refuse(`has more than the ${MAX_DIGITS} digits that a cell may have. ${hint}`, 'limit');
  }
  if (digits === '') return 0;
  if (sign !== '' && sign !== '+') refuse(`is negative. ${REMEDY}`);
  if (shift < 0 && /[^0]/.test(digits.slice(shift))) {
    const grouped = /^\d{1,3}[.,]\d{3}$/.test(word) ? ' Leave thousands marks out.' : '';
    refuse(`is not a whole number. ${REMEDY}${grouped}`);
  }
  const exact = shift < 0 ? digits.slice(0, shift) : digits + '0'.repeat(shift);
  const isSafe = Number.isSafeInteger(Number(exact));
  if (fraction && exponent > 0 && (!isSafe || (shift > 0 && digits.length > 2))) {
    const message = `Read ${quote(word)} as it stands. The program that wrote it may have rounded it: save plain digits to be sure.`;
    reading.noteOnce('rounded', place.line, message);
  }
  return isSafe ? Number(exact) : BigInt(exact);
}
