import type { Shape } from '@gridfall/grid-core';
import type { Command } from 'commander';
import {
  addOptions,
  count,
  examples,
  GRID_FORMATS,
  integer,
  outputOptions,
  shape,
} from '../options';
import {
  ANSWER_FORMATS,
  domainOptions,
  pileInputOptions,
  planeOptions,
  STABILIZE_FORMATS,
} from './flags';
import type { PileFlags, StabilizeFlags } from './flags';

function addRecordOptions(command: Command): Command {
  return command
    .option('--odometer <file>', 'save how often each cell toppled')
    .option('--stats', 'note the topplings and the grains lost on standard error');
}

function addStabilize(parent: Command): void {
  const command = parent
    .command('stabilize')
    .description('topple a pile until every cell is below 4')
    .argument('[file]', 'a matrix in any form; left out or -, standard input')
    .option('--steps', 'show the pile after each parallel step')
    .addHelpText(
      'after',
      examples(
        "echo '[[4,5],[2,3]]' | gridfall sandpile stabilize",
        'gridfall sandpile stabilize examples/pile.csv --odometer odometer.csv -o stable.png',
        'gridfall sandpile stabilize examples/pile.csv --infinite',
      ),
    )
    .action(async (file: string | undefined, flags: StabilizeFlags) => {
      await (await import('./stabilize')).stabilize(file, flags);
    });
  addRecordOptions(command);
  addOptions(
    command,
    domainOptions(),
    planeOptions(),
    pileInputOptions(),
    outputOptions(STABILIZE_FORMATS),
  );
}

function addSource(parent: Command): void {
  const command = parent
    .command('source')
    .description('stabilize a stack of grains on one cell of the endless plane')
    .argument('<grains>', 'such as 65536, 1e6 or "2^16"', count)
    .option('--background <h>', 'the height of every cell beforehand (default: 0)', integer(0))
    .addHelpText(
      'after',
      examples(
        'gridfall sandpile source 100',
        'gridfall sandpile source 65536 --background 2 -o source.png',
      ),
    )
    .action(async (grains: bigint, flags: StabilizeFlags) => {
      await (await import('./stabilize')).source(grains, flags);
    });
  addOptions(addRecordOptions(command), outputOptions(STABILIZE_FORMATS));
}

function addArithmetic(parent: Command): void {
  const identity = parent
    .command('identity')
    .description('the identity of the sandpile group')
    .argument('<RxC>', 'rows and columns', shape)
    .addHelpText(
      'after',
      examples(
        'gridfall sandpile identity 8x8',
        'gridfall sandpile identity 512x512 -o identity.png',
        'gridfall sandpile identity 9x9 --mask examples/ring-mask.txt',
      ),
    )
    .action(async (size: Shape, flags: PileFlags) => {
      await (await import('./arithmetic')).identity(size, flags);
    });
  addOptions(identity, domainOptions(), outputOptions(GRID_FORMATS));

  const add = parent
    .command('add')
    .description('add two piles cell by cell, and stabilize')
    .argument('<first>', 'a matrix, whose form the sum takes; - is standard input')
    .argument('<second>', 'a matrix of the same shape')
    .addHelpText(
      'after',
      examples('gridfall sandpile add examples/recurrent.txt examples/recurrent.txt'),
    )
    .action(async (first: string, second: string, flags: PileFlags) => {
      await (await import('./arithmetic')).add([first, second], flags);
    });
  addOptions(add, domainOptions(), pileInputOptions(), outputOptions(GRID_FORMATS));

  const inverse = parent
    .command('inverse')
    .description('the pile that makes the identity when added to a recurrent one')
    .argument('[file]', 'a recurrent pile; left out or -, standard input')
    .addHelpText('after', examples('gridfall sandpile inverse examples/recurrent.txt'))
    .action(async (file: string | undefined, flags: PileFlags) => {
      await (await import('./arithmetic')).inverse(file, flags);
    });
  addOptions(inverse, domainOptions(), pileInputOptions(), outputOptions(GRID_FORMATS));
}

function addChecks(parent: Command): void {
  const check = parent
    .command('check')
    .description('say whether a pile is stable, and whether it is recurrent')
    .argument('[file]', 'a matrix in any form; left out or -, standard input')
    .addHelpText('after', examples('gridfall sandpile check examples/recurrent.txt'))
    .action(async (file: string | undefined, flags: PileFlags) => {
      await (await import('./checks')).check(file, flags);
    });
  addOptions(check, domainOptions(), pileInputOptions(), outputOptions(ANSWER_FORMATS));

  const verify = parent
    .command('verify')
    .description('check a stabilization independently; exits with 1 if it is wrong')
    .argument('<start>', 'the pile before toppling')
    .argument('<result>', 'the stable pile that is claimed')
    .argument('<odometer>', 'how often each cell is claimed to have toppled')
    .addHelpText(
      'after',
      examples(
        'gridfall sandpile stabilize examples/pile.csv -o stable.csv --odometer odometer.csv',
        'gridfall sandpile verify examples/pile.csv stable.csv odometer.csv',
      ),
    )
    .action(async (start: string, result: string, odometer: string, flags: StabilizeFlags) => {
      await (await import('./checks')).verify([start, result, odometer], flags);
    });
  addOptions(
    verify,
    domainOptions(),
    planeOptions(),
    pileInputOptions(),
    outputOptions(ANSWER_FORMATS),
  );
}

export function addSandpileCommands(parent: Command): void {
  addStabilize(parent);
  addSource(parent);
  addArithmetic(parent);
  addChecks(parent);
}
