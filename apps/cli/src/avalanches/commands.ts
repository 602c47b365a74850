import type { Shape } from '@gridfall/grid-core';
import { Option, type Command } from 'commander';
import {
  addOptions,
  batchOptions,
  examples,
  integer,
  outputOptions,
  position,
  seedOption,
  shape,
} from '../options';
import { AVALANCHE_FORMATS, domainOptions, type AvalanchesFlags } from '../sandpile/flags';

export function addAvalanchesCommand(parent: Command): void {
  const model = new Option('--model <name>', "the deterministic pile, or Manna's stochastic one")
    .choices(['btw', 'manna'])
    .default('btw');
  const command = parent
    .command('avalanches')
    .description('drop grains on a stationary pile, and measure the avalanches')
    .argument('<RxC>', 'rows and columns', shape)
    .requiredOption('--drops <n>', 'how many grains to drop, such as 1e6', integer(1))
    .option(
      '--block <n>',
      'drops on each fresh pile (default: a twentieth of the drops, up to 1e5)',
      integer(1),
    )
    .option('--at <row,col>', 'drop every grain here (default: on random cells)', position)
    .addHelpText(
      'after',
      '\nA .csv holds a row for each drop, and a .svg the histograms.\n' +
        examples(
          'gridfall sandpile avalanches 64x64 --drops 1e5 -o histograms.svg',
          'gridfall sandpile avalanches 33x33 --drops 1e4 --at 16,16 -o drops.csv',
          'gridfall sandpile avalanches 32x32 --drops 1e5 --model manna --json',
        ),
    )
    .action(async (size: Shape, flags: AvalanchesFlags) => {
      await (await import('./avalanches')).avalanches(size, flags);
    });
  addOptions(command, model, seedOption(), domainOptions());
  addOptions(command, batchOptions(), outputOptions(AVALANCHE_FORMATS));
}
