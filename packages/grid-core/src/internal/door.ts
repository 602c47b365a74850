/** Where a caller's grid becomes our typed grid, and where the answer takes its form again. */
import { GridfallError } from '../errors';
import { allocateCells, checkShape, type Cells, type Grid, type Shape } from '../grid';
import type { FlatInput, GridInput, InputOptions, SameForm } from '../input';
import { formatNumbers, parseNumbers } from '../text/numbers';

export interface OpenedGrid<Input extends GridInput> {
  /** A checked copy, in the narrowest cells that hold it. The caller may change it. */
  readonly grid: Grid;
  /** Gives a result in the form of the input. Its values must fit the input's kind of array. */
  readonly restore: (result: Grid) => SameForm<Input>;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

function badCell(cell: unknown, index: number, cols: number): GridfallError {
  const where = `Row ${Math.floor(index / cols)}, column ${index % cols}`;
  if (Number.isInteger(cell) && (cell as number) > 0) {
    const reason = 'is above 2^53-1, so it may already be rounded. Pass the cells as bigints.';
    return new GridfallError('bad-cell', `${where}: ${cell as number} ${reason}`);
  }
  const numeric = typeof cell === 'number' || typeof cell === 'bigint';
  const shown = numeric || cell === null || cell === undefined ? String(cell) : `a ${typeof cell}`;
  return new GridfallError('bad-cell', `${where} holds ${shown}. Cells must be 0, 1, 2, …`);
}

/** Copies lines of equal length into one array, and says whether any cell was a bigint. */
function gather(lines: ArrayLike<unknown>[], [rows, cols]: Shape): [Cells, boolean] {
  let largest: number | bigint = 0;
  let bigints = false;
  let index = 0;
  for (const line of lines) {
    for (let at = 0; at < line.length; at++, index++) {
      const cell = line[at] as number | bigint;
      if (typeof cell === 'bigint') bigints = true;
      else if (!Number.isSafeInteger(cell)) throw badCell(cell, index, cols);
      if (cell < 0) throw badCell(cell, index, cols);
      if (cell > largest) largest = cell;
    }
  }
  const data = allocateCells(rows * cols, largest);
  const convert = Array.isArray(data) ? BigInt : Number;
  index = 0;
  for (const line of lines) {
    for (let at = 0; at < line.length; at++) data[index++] = convert(line[at] as number);
  }
  return [data, bigints];
}

/** `count` cells from `start`, in the same kind of array as `like`. */
function scatter(
  data: Cells,
  start: number,
  count: number,
  like: unknown,
  bigints: boolean,
): FlatInput {
  const typed = ArrayBuffer.isView(like);
  const Kind = (typed ? like.constructor : Array) as new (length: number) => (number | bigint)[];
  const convert = (typed ? typeof (like as Uint8Array)[0] === 'bigint' : bigints) ? BigInt : Number;
  const cells = new Kind(count);
  for (let at = 0; at < count; at++) cells[at] = convert(data[start + at]);
  return cells;
}

function checkFit(given: Shape | undefined, [rows, cols]: Shape): void {
  if (given && (given[0] !== rows || given[1] !== cols)) {
    throw new GridfallError(
      'bad-shape',
      `The grid is ${rows}x${cols}, not ${given[0]}x${given[1]}. Leave the shape out.`,
    );
  }
}

function openNested(lines: unknown[], given?: Shape): OpenedGrid<FlatInput[]> {
  const shape: Shape = [lines.length, (lines[0] as FlatInput).length];
  for (let row = 0; row < lines.length; row++) {
    const line = lines[row];
    if (!isList(line) || line.length !== shape[1]) {
      const found = isList(line) ? `has ${line.length} cells` : 'is not an array';
      const reason = `Row ${row} ${found}, but row 0 has ${shape[1]} cells. Make the rows equally long.`;
      throw new GridfallError('ragged', reason);
    }
  }
  if (shape[1] === 0) throw noCells();
  checkShape(shape);
  checkFit(given, shape);
  const [data, bigints] = gather(lines as FlatInput[], shape);
  const restore = ({ shape: [rows, cols], data }: Grid): FlatInput[] =>
    Array.from({ length: rows }, (_, row) => scatter(data, row * cols, cols, lines[0], bigints));
  return { grid: { shape, data }, restore: restore as () => SameForm<FlatInput[]> };
}

function openFlat(cells: ArrayLike<unknown>, shape: unknown): OpenedGrid<FlatInput> {
  if (cells.length === 0) throw noCells();
  if (shape === undefined) {
    throw new GridfallError(
      'bad-shape',
      'A flat list needs a shape. Pass { shape: [rows, cols] }.',
    );
  }
  checkShape(shape);
  const [rows, cols] = shape;
  if (rows * cols !== cells.length) {
    const reason = `${cells.length} cells do not fill ${rows}x${cols}. Give a shape that fits.`;
    throw new GridfallError('bad-shape', reason);
  }
  const [data, bigints] = gather([cells], shape);
  const restore = ({ data }: Grid): FlatInput => scatter(data, 0, data.length, cells, bigints);
  return { grid: { shape: [rows, cols], data }, restore: restore as () => SameForm<FlatInput> };
}

function openText(text: string, given?: Shape): OpenedGrid<string> {
  const { grid, form } = parseNumbers(text, given);
  const end = /[\r\n]$/.test(text) ? '\n' : '';
  return { grid, restore: (result) => formatNumbers(result, form) + end };
}

function noCells(): GridfallError {
  return new GridfallError('empty', 'The grid has no cells. Give at least one row with one cell.');
}

function open(input: unknown, given?: Shape): { grid: Grid; restore: (result: Grid) => unknown } {
  if (Array.isArray(input) && isList(input[0])) return openNested(input, given);
  if (isList(input)) return openFlat(input, given);
  if (typeof input === 'string') return openText(input, given);
  if (typeof input === 'object' && input !== null && 'data' in input && isList(input.data)) {
    const { grid, restore } = openFlat(input.data, 'shape' in input ? input.shape : given);
    checkFit(given, grid.shape);
    return { grid, restore: (result) => ({ shape: [...result.shape], data: restore(result) }) };
  }
  throw new GridfallError(
    'syntax',
    'Pass a grid as nested arrays, a string, { shape, data }, or flat cells with { shape }.',
  );
}

export function openGrid<Input extends GridInput>(
  input: Input,
  options?: InputOptions,
): OpenedGrid<Input> {
  return open(input, options?.shape) as OpenedGrid<Input>;
}
