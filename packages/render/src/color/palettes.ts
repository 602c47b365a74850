/** The named palettes. Each subject's default bears the subject's name. */
import { GridfallError } from '@gridfall/grid-core';
import { argument, quote } from '@gridfall/grid-core/internal';
import { parseHex, type Rgb } from './rgb';

/** What the cells mean. `virus` is a map's `.` `W` `#` `F` as 0 to 3. */
export type Subject = 'sandpile' | 'odometer' | 'ant' | 'virus' | 'candy';

export const SUBJECTS: readonly Subject[] = ['sandpile', 'odometer', 'ant', 'virus', 'candy'];

export const PALETTE_NAMES = [
  'sandpile',
  'odometer',
  'ant',
  'virus',
  'candy',
  'paper',
  'viridis',
  'magma',
  'ocean',
  'grey',
] as const;

type PaletteName = (typeof PALETTE_NAMES)[number];

/** A colour a value, from 0. */
const LISTS: Partial<Record<PaletteName, string>> = {
  sandpile: 'fdf3dc f4b544 2f8fb5 16264c',
  ant: '121a30 f6e7c1 3aa0d8 f09a2a 27479c 7ddece 8a4a2a b9a2f2 1f8a70 f2dc4e 5c3470 d65a7a',
  virus: '121a30 2f7fb8 f6e7c1 f09a2a',
  candy: '1c1b33 e5432e ffa01e fff06a 2fc79a 3f8cff 8a3fb8 ffc4e1 a8ecff',
  paper: 'ffffff 1a1a1a 0072b2 e69f00 56b4e9 d55e00 009e73 f0e442 cc79a7',
};

/** The stops of a gradient. Viridis and magma are sampled from matplotlib's maps (CC0). */
const GRADIENTS: Partial<Record<PaletteName, string>> = {
  odometer: '10142b 27306e 6a3d8f b84c7d ee7a52 fbbf54 fdf3dc',
  viridis: '440154 472d7b 3b528b 2c728e 21918c 28ae80 5ec962 addc30 fde725',
  magma: '000004 1d1147 51127c 832681 b73779 e75263 fc8961 fec488 fcfdbf',
  ocean: '0a1633 17508c 3aa6b9 b5ead7 fffdf0',
  grey: 'ffffff 000000',
};

export const MAX_COLORS = 255;

export interface Palette {
  readonly colors: readonly Rgb[];
  readonly isGradient: boolean;
}

function readColor(text: unknown): Rgb {
  const color = typeof text === 'string' ? parseHex(text.trim()) : undefined;
  if (color) return color;
  throw new GridfallError(
    'bad-option',
    `${quote(String(text))} is neither a palette nor a hex colour. ` +
      `Give colours such as 000,fff,e69f00, or one of: ${PALETTE_NAMES.join(', ')}.`,
  );
}

export function readColors(list: string | readonly unknown[]): Rgb[] {
  const texts = typeof list === 'string' ? list.trim().split(/\s*,\s*|\s+/) : list;
  if (!Array.isArray(texts) || texts.length === 0 || texts.length > MAX_COLORS) {
    throw new GridfallError('bad-option', `A palette is a name, or 1 to ${MAX_COLORS} colours.`);
  }
  return Array.from(texts, readColor);
}

export function nameOf(palette: unknown): PaletteName | undefined {
  if (typeof palette !== 'string') return undefined;
  const word = palette.trim().toLowerCase().replace('gray', 'grey');
  return PALETTE_NAMES.find((name) => name === word);
}

export function readPalette(palette: string | readonly string[]): Palette {
  const name = nameOf(palette);
  const stops = name && GRADIENTS[name];
  return { colors: readColors(stops ?? (name && LISTS[name]) ?? palette), isGradient: !!stops };
}

/** The subject that was asked for; else the one whose palette was; else a sandpile. */
export function readSubject(subject: unknown, palette: unknown): Subject {
  if (subject !== undefined) return argument('subject', subject).choice(SUBJECTS);
  return SUBJECTS.find((name) => name === nameOf(palette)) ?? 'sandpile';
}
