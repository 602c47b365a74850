import { GridfallError, runJob, type Job } from '@gridfall/grid-core';
import { HEADINGS } from '@gridfall/grid-core/internal';
import type { Carrier } from '../carrier/carrier';
import type { Region } from '../carrier/region';
import { badOption } from '../options';
import { compileRule } from '../rule';
import { antValue, checkFitsGolly } from './cell-values';
import { nameOfRule } from './rule-name';

const LINE_LENGTH = 70;
/** The text must fit in one string. */
const MAX_LINES = 7e6;

function symbolOf(value: number): string {
  if (value === 0) return '.';
  const page = value > 24 ? 'opqrstuvwxy'[Math.floor((value - 1) / 24)] : '';
  return page + String.fromCharCode('A'.charCodeAt(0) + ((value - 1) % 24));
}

class RunWriter {
  private readonly lines: string[] = [];
  private runs: string[] = [];
  private length = 0;

  add(count: number, symbol: string): void {
    const run = count > 1 ? `${count}${symbol}` : symbol;
    if (this.length + run.length > LINE_LENGTH) this.endLine();
    this.runs.push(run);
    this.length += run.length;
  }

  text(): string {
    this.add(1, '!');
    this.endLine();
    return this.lines.join('\n');
  }

  private endLine(): void {
    if (this.lines.push(this.runs.join('')) > MAX_LINES) {
      throw new GridfallError('limit', 'The pattern is too long to write. Choose a window.');
    }
    this.runs = [];
    this.length = 0;
  }
}

/**
 * A region of the plane as a pattern for Golly, with the carrier. The default is its `bounds`.
 *
 * @throws `limit` for a rule that needs more than 255 cell values, or a region of more than 2^28
 * cells.
 * @example
 * writeFileSync('ant.rle', writeRle(carrier));
 */
export function writeRle(carrier: Carrier, region?: Region): string {
  return runJob(writeRleJob(carrier, region));
}

export function* writeRleJob(carrier: Carrier, region?: Region): Job<string> {
  if (!('windowJob' in Object(carrier))) badOption('Pass a Carrier, such as Carrier.start(map).');
  const rule = compileRule(carrier.rule.name);
  checkFitsGolly(rule);
  const { grid, carrier: ant } = yield* carrier.frameJob(region);
  const { shape, data } = grid;
  const [rows, cols] = shape;
  if (ant) {
    const [antRow, antCol] = ant.position;
    const heading = HEADINGS.indexOf(carrier.heading);
    data[antRow * cols + antCol] = antValue(rule, carrier.color, carrier.state, heading);
  }

  const writer = new RunWriter();
  for (let index = 0, written = 0, due = 0; index < data.length;) {
    const row = Math.floor(index / cols);
    const rowEnd = (row + 1) * cols;
    const [first, value] = [index, data[index]];
    while (index < rowEnd && data[index] === value) index++;
    if (value || index < rowEnd) {
      if (row > written) writer.add(row - written, '$');
      written = row;
      writer.add(index - first, symbolOf(value));
    }
    if (index < due) continue;
    due = index + 2 ** 18;
    yield { done: index, total: data.length, unit: 'cells' };
  }
  return `x = ${cols}, y = ${rows}, rule = ${nameOfRule(rule)}\n${writer.text()}\n`;
}
