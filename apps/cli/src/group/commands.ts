import type { Shape } from '@gridfall/grid-core';
import type { Command } from 'commander';
import { addOptions, examples, GRID_FORMATS, outputOptions, seedOption, shape } from '../options';
import { ANSWER_FORMATS, domainOptions, pileInputOptions } from '../sandpile/flags';
import type { PileFlags, RandomFlags } from '../sandpile/flags';

export function addGroupCommands(parent: Command): void {
  const order = parent
    .command('order')
    .description('how many copies of a recurrent pile add up to the identity')
    .argument('[file]', 'a recurrent pile of up to 256x256 cells; left out or -, standard input')
    .addHelpText('after', examples("echo '[[2,2,2],[2,2,2],[2,2,2]]' | gridfall sandpile order"))
    .action(async (file: string | undefined, flags: PileFlags) => {
      await (await import('./group')).order(file, flags);
    });
  addOptions(order, domainOptions(), pileInputOptions(), outputOptions(ANSWER_FORMATS));

  const group = parent
    .command('group')
    .description('the order and invariant factors of the sandpile group')
    .argument('<RxC>', 'rows and columns, up to 256x256 cells', shape)
    .addHelpText(
      'after',
      examples('gridfall sandpile group 4x4', 'gridfall sandpile group 6x8 --topology cylinder'),
    )
    .action(async (size: Shape, flags: PileFlags) => {
      await (await import('./group')).group(size, flags);
    });
  addOptions(group, domainOptions(), outputOptions(ANSWER_FORMATS));

  const random = parent
    .command('random')
    .description('a uniformly random recurrent pile')
    .argument('<RxC>', 'rows and columns', shape)
    .addHelpText(
      'after',
      examples(
        'gridfall sandpile random 4x6 --seed 7',
        'gridfall sandpile random 32x32 | gridfall sandpile order',
      ),
    )
    .action(async (size: Shape, flags: RandomFlags) => {
      await (await import('./group')).random(size, flags);
    });
  addOptions(random, seedOption(), domainOptions(), outputOptions(GRID_FORMATS));
}
