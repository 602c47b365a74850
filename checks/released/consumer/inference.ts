import { crush, crushSteps, Game, parseLevel, playtest, toColors } from '@gridfall/candy-crush';
import type { Cell, GameEvent, GameState, Level, Move, Replay } from '@gridfall/candy-crush';
import { batchJob, runJob, toRows, type Grid, type Position } from '@gridfall/grid-core';
import { readGrid, type Form } from '@gridfall/grid-core/formats';
import { gif, png, svg } from '@gridfall/render';
import { add, avalanches, avalanchesBatch, identity, inverse } from '@gridfall/sandpile';
import { order, source, stabilize, stabilizeRecord, stabilizeSteps } from '@gridfall/sandpile';
import type { AvalanchesRecord, StabilizeOptions, StabilizeRecord } from '@gridfall/sandpile';
import { Carrier, countInfections, findHighway, readRle, scan } from '@gridfall/sporifica';
import type { CarrierOptions, CarrierSnapshot, Heading, ScanRow } from '@gridfall/sporifica';
import { pin } from './pin.js';

declare const text: string;
declare const rows: number[][];
declare const frozen: readonly (readonly number[])[];
declare const grid: Grid<Uint8Array>;
declare const options: StabilizeOptions;
declare const walk: CarrierOptions;
declare const bursts: number | bigint;

// An answer has the form of its question.
pin<string>()(stabilize('4 5\n2 3'));
pin<string>()(stabilize(text, options));
pin<number[][]>()(stabilize(rows));
pin<number[][]>()(stabilize(frozen, { topology: 'cylinder', mask: rows }));
pin<number[][]>()(stabilize([[4, 5]], { infinite: true, background: 2 }));
pin<bigint[][]>()(stabilize([[4n, 5n]]));
pin<bigint[][]>()(stabilize([[4, 5n]]));
pin<number[]>()(stabilize([4, 5], { shape: [1, 2] }));
pin<Int32Array<ArrayBuffer>>()(stabilize(new Int32Array(4), { shape: [2, 2] }));
pin<Uint8Array<ArrayBuffer>[]>()(stabilize([new Uint8Array(4)]));
pin<{ shape: [rows: number, cols: number]; data: Uint8Array }>()(stabilize(grid));
pin<{ shape: [rows: number, cols: number]; data: number[] }>()(
  stabilize({ shape: [1, 2], data: [4, 5] }),
);
pin<string>()(add(text, rows));
pin<number[][]>()(inverse(rows));
pin<string>()(crush(text));
pin<number[][]>()(crush(rows, { floating: 'stay' }));
pin<bigint[][]>()(crush([[1n]]));
pin<number[][][]>()([rows].map((pile) => stabilize(pile)));

// Overloads.
pin<number>()(countInfections(text));
pin<number>()(countInfections(text, { part: 2, bursts: 100 }));
pin<number>()(countInfections(null, walk));
pin<bigint>()(countInfections(text, { bursts: 10n ** 18n }));
pin<number | bigint>()(countInfections(text, { bursts }));
pin<number[][]>()(toRows(grid));
pin<number[][] | bigint[][]>()(toRows(readGrid(text).grid));

// Results, whatever later overloads give for other worlds.
pin<Grid<Uint8Array>>()(identity([3, 3]));
pin<Grid<Uint8Array>>()(source(100, { background: 1 }));
pin<StabilizeRecord>()(stabilizeRecord(rows, options));
pin<Position>()(stabilizeRecord(rows).origin);
pin<bigint>()(order(rows));
pin<AvalanchesRecord>()(avalanches([8, 8], { drops: 10, model: 'manna' }));
pin<AvalanchesRecord>()(runJob(batchJob(avalanchesBatch([8, 8], { drops: 10 }))));
pin<Grid[]>()(Array.from(stabilizeSteps(rows), (state) => state.grid));
pin<Grid[]>()(Array.from(crushSteps(rows), (step) => step.afterFall));
pin<Form>()(readGrid(text, { maps: true }).form);

const carrier = Carrier.start(readRle(text), walk);
pin<Carrier>()(carrier);
pin<Heading>()(carrier.heading);
pin<Heading>()(Carrier.start(null, { rule: 'LLRR' }).record().heading);
pin<CarrierSnapshot>()(carrier.snapshot());
pin<Carrier>()(Carrier.restore(carrier.snapshot()));
pin<ScanRow[]>()(scan({ colors: 3, bursts }));
const highway = findHighway(text);
if (highway.found) pin<Position>()(highway.drift);

const game = new Game(text, { seed: 1 });
pin<Level>()(parseLevel(text));
pin<Level>()(game.level);
pin<GameState>()(game.state);
pin<Cell | undefined>()(game.state.cells[0]?.[0]);
pin<Move[]>()(game.legalMoves());
pin<GameEvent[]>()(game.swap([0, 0], [0, 1]));
pin<Replay>()(game.save());
pin<Game>()(Game.restore(text));
pin<number[][]>()(toColors(game.state));
pin<number>()(playtest(text, { games: 1, bot: (view) => view.moves[0] as Move }).winRate);

pin<Uint8Array<ArrayBuffer>>()(png({ grid, carrier: { position: [0, 0], heading: 'up' } }));
pin<Uint8Array<ArrayBuffer>>()(gif(stabilizeSteps(rows), { delay: 100 }));
pin<string>()(svg(rows, { subject: 'candy' }));
