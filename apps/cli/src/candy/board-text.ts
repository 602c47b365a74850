/** Boards, goals and events as the terminal shows them. docs/match3.md has the legend. */
import type { Candy, Cell, GameEvent, GameState, Goal, Move } from '@gridfall/candy-crush';
import type { Position } from '@gridfall/grid-core';

const MARKS = { plain: '', 'striped-row': '-', 'striped-column': '|', wrapped: 'w' };

export const ENDINGS = {
  'goals-met': 'Won: every goal is met.',
  'out-of-moves': 'Lost: out of moves.',
  'dead-board': 'Lost: the board has no move, and cannot be shuffled into one.',
};

/** As `--swap` takes it. */
export function moveText([from, to]: Move): string {
  return `${from.join(',')}:${to.join(',')}`;
}

export function goalText(goal: Goal): string {
  return goal.type === 'collect' ? `collect colour ${goal.color}` : goal.type;
}

function candyText({ color, kind }: Candy): string {
  if (kind === 'bomb') return '*';
  return kind === 'ingredient' ? '@' : `${color}${MARKS[kind]}`;
}

function cellText({ terrain, candy, frosting, locked, jelly }: Cell): string {
  if (terrain !== 'open') return terrain === 'wall' ? '#' : '';
  const held = frosting > 0 ? `F${frosting}` : candy ? candyText(candy) : '.';
  return held + (locked ? 'x' : '') + (jelly > 2 ? `~${jelly}` : '~'.repeat(jelly));
}

export function stateText(state: GameState): string {
  const { cells, score, stars, movesLeft, goals, ending } = state;
  const header = ['', ...cells[0].map((_, col) => `${col}:`)];
  const table = [header, ...cells.map((line, row) => [`${row}:`, ...line.map(cellText)])];
  const width = Math.max(...table.flat().map((text) => text.length));
  const lines = [
    ...table.map((line) => line.map((text) => text.padEnd(width)).join(' ')),
    '',
    `Score: ${score}${stars > 0 ? ` (${stars} ${stars > 1 ? 'stars' : 'star'})` : ''}`,
    `Moves left: ${movesLeft}`,
    ...goals.map((goal) => `Goal: ${goalText(goal)}, ${goal.progress} of ${goal.target}`),
    ...(ending ? [ENDINGS[ending]] : []),
  ];
  return lines.map((line) => `${line.trimEnd()}\n`).join('');
}

const cellsText = (cells: readonly Position[]): string =>
  cells.map((cell) => `(${cell.join(',')})`).join(' ');

function details(event: GameEvent): string {
  switch (event.type) {
    case 'swap':
      return cellsText(event.trips.map(({ from }) => from));
    case 'match':
      return `${event.color} at ${cellsText(event.cells)}`;
    case 'blast':
      return `${event.pattern} from ${cellsText([event.at])}`;
    case 'clear':
    case 'create':
    case 'exit':
      return `${candyText(event.candy)} at ${cellsText([event.at])}`;
    case 'damage':
      return `${event.layer} at ${cellsText([event.at])}, ${event.left} left`;
    case 'fall':
    case 'spawn':
      return `${candyText(event.candy)} along ${cellsText(event.path)}`;
    case 'shuffle':
      return `${event.trips.length} candies`;
    case 'score':
      return `+${event.points}, now ${event.score}`;
    case 'goal':
      return `${event.index} at ${event.progress}${event.met ? ', met' : ''}`;
    case 'moves':
      return `${event.movesLeft} left`;
    case 'status':
      return event.status;
  }
}

export function eventText(event: GameEvent): string {
  return `  step ${event.step}: ${event.type} ${details(event)}\n`;
}
