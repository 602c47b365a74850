/** Counts and shapes as people type them. */
import { GridfallError } from '../errors';
import { checkShape, type Shape } from '../grid';
import { MAX_DIGITS } from '../limits';
import { quote } from '../text/quote';

const DIGITS = String.raw`\d+(?:_\d+)*`;
const COUNT = String.raw`^(${DIGITS})(?:(?:\^|\*\*)(\d+)|(?:\.(\d+))?(?:e\+?(\d+))?)(?: *([-+]) *(${DIGITS}))?$`;

function tooLarge(text: string): GridfallError {
  const reason = `${quote(text)} has more than ${MAX_DIGITS} digits. Use a smaller count.`;
  return new GridfallError('limit', reason);
}

/**
 * Reads `65536`, `1_000_000`, `2^16`, `1e6`, `2.5e6` or `2^53-1`, exactly.
 *
 * @throws `bad-option`; `limit` past 1000 digits.
 * @example
 * parseCount('2^16'); // 65536n
 */
export function parseCount(text: string): bigint {
  if (typeof text !== 'string') throw new GridfallError('bad-option', 'Pass the count as text.');
  if (text.length > 4 * MAX_DIGITS) throw tooLarge(text);
  const refuse = (fault: string): GridfallError =>
    new GridfallError('bad-option', `${quote(text)} ${fault}. Write it like 65536, 2^16 or 1e6.`);
  const match = new RegExp(COUNT, 'i').exec(text.trim());
  if (!match) throw refuse('is not a count');
  const [, base, power = '1', fraction = '', exponent = '0', sign = '+', offset = '0'] = match;
  const exact = (digits: string): bigint => BigInt(digits.replaceAll('_', ''));
  const mantissa = exact(base + fraction);
  const powerBits = (mantissa.toString(2).length - 1) * Number(power);
  if (powerBits > 4 * MAX_DIGITS || Number(exponent) > 4 * MAX_DIGITS) throw tooLarge(text);
  const raised = mantissa < 2n && BigInt(power) > 0n ? mantissa : mantissa ** BigInt(power);
  const scaled = raised * 10n ** BigInt(exponent);
  const divisor = 10n ** BigInt(fraction.length);
  // 1.000 is a thousand in half the world, so a point needs an exponent.
  if (scaled % divisor !== 0n || (fraction && !/e/i.test(text))) throw refuse('is not whole');
  const count = scaled / divisor + (sign === '-' ? -exact(offset) : exact(offset));
  if (count < 0n) throw refuse('is below zero');
  if (count.toString().length > MAX_DIGITS) throw tooLarge(text);
  return count;
}

/**
 * Reads `ROWSxCOLS`, such as `3x4`, `3X4` or `3×4`. A side may be any count, such as `2^10`.
 *
 * @throws `bad-shape`; `limit` past 2^28 cells.
 * @example
 * parseShape('3x4'); // [3, 4]
 */
export function parseShape(text: string): Shape {
  if (typeof text !== 'string') throw new GridfallError('bad-shape', 'Pass the shape as text.');
  const sides = text.split(/[x×]/i, 3).map((side) => {
    try {
      return parseCount(side);
    } catch {
      return 0n;
    }
  });
  if (sides.length !== 2 || sides.includes(0n)) {
    const reason = `${quote(text)} is not a shape. Write ROWSxCOLS, such as 3x4, each from 1.`;
    throw new GridfallError('bad-shape', reason);
  }
  const shape = sides.map((side) => Math.min(Number(side), Number.MAX_VALUE));
  checkShape(shape);
  return shape;
}
