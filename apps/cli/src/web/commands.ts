import type { Command } from 'commander';
import { examples, integer } from '../options';

export function addWebCommand(parent: Command): void {
  parent
    .command('web')
    .description('serve the playground to this machine, until Ctrl-C')
    .option('--port <n>', 'the port; 0 takes any free one (default: 4723)', integer(0, 65535))
    .addHelpText('after', examples('gridfall web', 'gridfall web --port 8080'))
    .action(async ({ port }: { port?: number }) => {
      await (await import('./web')).web(port);
    });
}
