import { MAP_SYMBOLS, type Form } from '../form';
import { toRows, type Grid } from '../grid';
import { formatNumbers } from '../text/numbers';

export function formatGrid(grid: Grid, form: Form): string {
  if (form.notation !== 'map') return `${formatNumbers(grid, form)}\n`;
  const line = (row: (number | bigint)[]): string =>
    `${row.map((cell) => MAP_SYMBOLS[Number(cell)]).join(form.spaced ? ' ' : '')}\n`;
  return toRows(grid).map(line).join('');
}

export function writeGrid(grid: Grid, form: Form): Iterable<Uint8Array> {
  return [new TextEncoder().encode(formatGrid(grid, form))];
}
