import type { Command } from 'commander';

export function addSandpileCommands(parent: Command): void {
  parent.name();
}
