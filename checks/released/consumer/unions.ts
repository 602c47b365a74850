/** A switch on each released union. A case that is added or removed stops it compiling. */
import type { Action, BlastPattern, BotName, Candy, Cell, Ending } from '@gridfall/candy-crush';
import type { GameEvent, Goal, Special, Status } from '@gridfall/candy-crush';
import type { Form, GridfallError } from '@gridfall/grid-core';
import type { CarrierMark, PALETTE_NAMES, Subject } from '@gridfall/render';
import type { AvalancheMeasure, AvalanchesRecord, Topology } from '@gridfall/sandpile';
import type { Heading, Highway, ScanRow } from '@gridfall/sporifica';
import { unreachable } from './pin.js';

export function errorCode(error: GridfallError): void {
  const errorCodeCase = error.code;
  switch (errorCodeCase) {
    case 'empty':
    case 'syntax':
    case 'ragged':
    case 'bad-cell':
    case 'bad-shape':
    case 'bad-option':
    case 'bad-rule':
    case 'bad-level':
    case 'bad-file':
    case 'illegal-move':
    case 'never-settles':
    case 'not-recurrent':
    case 'limit':
      return;
    default:
      unreachable(errorCodeCase);
  }
}

export function notation(form: Form): void {
  const notationCase = form.notation;
  switch (notationCase) {
    case 'table':
    case 'json':
    case 'numpy':
    case 'numpy-array':
    case 'matlab':
    case 'mathematica':
    case 'npy':
    case 'map':
      return;
    default:
      unreachable(notationCase);
  }
}

export function layout(form: Extract<Form, { notation: 'json' }>): void {
  const layoutCase = form.layout;
  switch (layoutCase) {
    case 'nested':
    case 'flat':
    case 'shaped':
      return;
    default:
      unreachable(layoutCase);
  }
}

export function separator(form: Extract<Form, { notation: 'table' }>): void {
  const separatorCase = form.separator;
  switch (separatorCase) {
    case ' ':
    case '\t':
    case ',':
    case ';':
    case '':
      return;
    default:
      unreachable(separatorCase);
  }
}

export function subject(value: Subject): void {
  switch (value) {
    case 'sandpile':
    case 'odometer':
    case 'ant':
    case 'virus':
    case 'candy':
      return;
    default:
      unreachable(value);
  }
}

export function palette(value: (typeof PALETTE_NAMES)[number]): void {
  switch (value) {
    case 'sandpile':
    case 'odometer':
    case 'ant':
    case 'virus':
    case 'candy':
    case 'paper':
    case 'viridis':
    case 'magma':
    case 'ocean':
    case 'grey':
      return;
    default:
      unreachable(value);
  }
}

export function mark(value: NonNullable<CarrierMark['heading']>): void {
  switch (value) {
    case 'up':
    case 'right':
    case 'down':
    case 'left':
      return;
    default:
      unreachable(value);
  }
}

export function topology(value: Topology): void {
  switch (value) {
    case 'rectangle':
    case 'cylinder':
    case 'torus':
      return;
    default:
      unreachable(value);
  }
}

export function model(record: AvalanchesRecord): void {
  const modelCase = record.model;
  switch (modelCase) {
    case 'btw':
    case 'manna':
      return;
    default:
      unreachable(modelCase);
  }
}

export function measure(value: AvalancheMeasure): void {
  switch (value) {
    case 'size':
    case 'area':
    case 'duration':
      return;
    default:
      unreachable(value);
  }
}

export function heading(value: Heading): void {
  switch (value) {
    case 'up':
    case 'right':
    case 'down':
    case 'left':
      return;
    default:
      unreachable(value);
  }
}

export function repeat(highway: Highway): void {
  const repeatCase = highway.kind;
  switch (repeatCase) {
    case 'highway':
    case 'cycle':
      return;
    default:
      unreachable(repeatCase);
  }
}

export function scanResult(row: ScanRow): void {
  const scanResultCase = row.result;
  switch (scanResultCase) {
    case 'highway':
    case 'cycle':
    case 'undecided':
    case 'out of memory':
      return;
    default:
      unreachable(scanResultCase);
  }
}

export function action(value: Action): void {
  const actionCase = value.type;
  switch (actionCase) {
    case 'swap':
    case 'free-swap':
    case 'add-moves':
    case 'hit':
    case 'shuffle':
    case 'place':
      return;
    default:
      unreachable(actionCase);
  }
}

export function event(value: GameEvent): void {
  const eventCase = value.type;
  switch (eventCase) {
    case 'swap':
    case 'match':
    case 'blast':
    case 'clear':
    case 'damage':
    case 'create':
    case 'exit':
    case 'fall':
    case 'spawn':
    case 'shuffle':
    case 'score':
    case 'goal':
    case 'moves':
    case 'status':
      return;
    default:
      unreachable(eventCase);
  }
}

export function layer(value: Extract<GameEvent, { type: 'damage' }>): void {
  const layerCase = value.layer;
  switch (layerCase) {
    case 'jelly':
    case 'frosting':
    case 'lock':
      return;
    default:
      unreachable(layerCase);
  }
}

export function pattern(value: BlastPattern): void {
  switch (value) {
    case 'row':
    case 'column':
    case 'square':
    case 'large-square':
    case 'cross':
    case 'large-cross':
    case 'color':
    case 'board':
    case 'cell':
      return;
    default:
      unreachable(value);
  }
}

export function special(value: Special): void {
  switch (value) {
    case 'striped-row':
    case 'striped-column':
    case 'wrapped':
    case 'bomb':
      return;
    default:
      unreachable(value);
  }
}

export function kind(candy: Candy): void {
  const kindCase = candy.kind;
  switch (kindCase) {
    case 'plain':
    case 'ingredient':
    case 'striped-row':
    case 'striped-column':
    case 'wrapped':
    case 'bomb':
      return;
    default:
      unreachable(kindCase);
  }
}

export function terrain(cell: Cell): void {
  const terrainCase = cell.terrain;
  switch (terrainCase) {
    case 'open':
    case 'wall':
    case 'gap':
      return;
    default:
      unreachable(terrainCase);
  }
}

export function goal(value: Goal): void {
  const goalCase = value.type;
  switch (goalCase) {
    case 'score':
    case 'collect':
    case 'jelly':
    case 'ingredients':
      return;
    default:
      unreachable(goalCase);
  }
}

export function status(value: Status): void {
  switch (value) {
    case 'playing':
    case 'won':
    case 'lost':
      return;
    default:
      unreachable(value);
  }
}

export function ending(value: Ending): void {
  switch (value) {
    case 'goals-met':
    case 'out-of-moves':
    case 'dead-board':
      return;
    default:
      unreachable(value);
  }
}

export function bot(value: BotName): void {
  switch (value) {
    case 'random':
    case 'greedy':
    case 'lookahead':
      return;
    default:
      unreachable(value);
  }
}
