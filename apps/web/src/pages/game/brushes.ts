import type { Special } from '@gridfall/candy-crush';
import { artOf, candyArt, type Art } from '../../candy/art';
import { nameOfCandy } from '../../candy/names';
import type { IconName } from '../../ui/icon';
import { isClosed, PLAIN, type Brush, type Symbols } from './edit';

export interface BrushKind {
  readonly name: string;
  readonly mark: Art | IconName;
  /** The brush for a whole stroke, from the cell where that began. */
  readonly from: (first: Symbols) => Brush;
}

/** Keeps a given colour, and else makes the cell one for any candy. */
const holdingCandy = ({ layout }: Symbols): Partial<Symbols> => ({
  layout: isClosed(layout) || layout === '@' ? '.' : layout,
  frosting: '.',
});
const oneMore = (layers: string): string => '.123.'.at(Number(layers) + 1 || 1) ?? '.';

function always(name: string, mark: BrushKind['mark'], brush: Brush): BrushKind {
  return { name, mark, from: () => brush };
}

function special(name: string, kind: Special, symbol: string): BrushKind {
  const mark = candyArt({ kind, color: kind === 'bomb' ? 0 : 5 });
  return always(name, mark, (cell) => ({ ...holdingCandy(cell), specials: symbol }));
}

export function brushesFor(colors: number): BrushKind[] {
  const given = Array.from({ length: colors }, (_, at) => {
    const layout = (at + 1).toString(36).toUpperCase();
    const name = nameOfCandy(at + 1).replace(/./, (letter) => letter.toUpperCase());
    return always(name, candyArt({ kind: 'plain', color: at + 1 }), () => ({
      layout,
      frosting: '.',
    }));
  });
  return [
    always('Erase', 'erase', () => PLAIN),
    {
      name: 'Jelly',
      mark: artOf({ jelly: 2 }),
      from:
        (first) =>
        ({ layout }) => ({ layout: isClosed(layout) ? '.' : layout, jelly: oneMore(first.jelly) }),
    },
    {
      name: 'Frosting',
      mark: artOf({ frosting: 1 }),
      from:
        (first) =>
        ({ jelly }) => ({ ...PLAIN, jelly, frosting: oneMore(first.frosting) }),
    },
    {
      name: 'Lock',
      mark: artOf({ locked: true }),
      from: (first) => (cell) => ({
        ...holdingCandy(cell),
        locks: first.locks === '.' ? 'x' : '.',
      }),
    },
    always('Wall', artOf({ terrain: 'wall' }), () => ({ ...PLAIN, layout: '#' })),
    always('Gap', 'sink', () => ({ ...PLAIN, layout: '-' })),
    always('Ingredient', candyArt({ kind: 'ingredient', color: 0 }), ({ jelly }) => ({
      ...PLAIN,
      jelly,
      layout: '@',
    })),
    special('Striped across', 'striped-row', '-'),
    special('Striped down', 'striped-column', '|'),
    special('Wrapped', 'wrapped', 'w'),
    special('Colour bomb', 'bomb', 'b'),
    ...given,
  ];
}
