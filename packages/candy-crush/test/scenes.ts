/** Small positions of version 2, drawn and read as pictures in which `/` ends a row. */
import { Game } from '../src/index';

/**
 * A game with no refill and no slides. A column of its own holds a button, so there is always a move
 * and `pass` can spend one.
 */
export function scene(layout: string, fields = {}, options = {}) {
  const rows = layout.split('/').map((line, row) => line + (row === 0 ? '!' : '#'));
  const level = {
    ...{ version: 2, colors: 9, moves: 20, goals: [], spawners: [], slides: false, ...fields },
    layout: rows,
    tiles: { button: { place: 'block', hitBy: ['tap'], layers: 9, points: 0 }, ...fields.tiles },
    legend: { '!': 'button', _: 'empty', ...fields.legend },
  };
  return new Game(level, options);
}

/** A scene with one tile of its own, which is named and drawn `t`. */
export function sceneWith(tile, layout: string, fields = {}) {
  const [tiles, legend] = [
    { t: tile, ...fields.tiles },
    { t: 't', ...fields.legend },
  ];
  return scene(layout, { ...fields, tiles, legend });
}

export function pass(game, moves = 1) {
  return Array.from({ length: moves }, () => game.tap([0, game.level.cols - 1])).flat();
}

export const hit = (game, ...at) => game.play({ type: 'hit', at });

/** A cover shows as its name's capital, and any piece but a plain candy as its small letter. */
export function look(game) {
  const symbol = ({ terrain, candy, cover, frosting, locked }) => {
    if (terrain !== 'open') return '#';
    if (cover || frosting || locked) return cover?.tile[0].toUpperCase() ?? (locked ? 'L' : 'F');
    if (!candy) return '_';
    return candy.tile?.[0] ?? (candy.kind === 'plain' ? candy.color : candy.kind[0]);
  };
  return game.state.cells.map((row) => row.slice(0, -1).map(symbol).join('')).join('/');
}

export const cell = (game, row, col) => game.state.cells[row][col];

/** The cells of the events of one type, as `row,col`, in reading order. */
export function places(events, type) {
  return events
    .filter((event) => event.type === type)
    .map(({ at }) => at.join())
    .sort()
    .join(' ');
}
