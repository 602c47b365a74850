import type { Command } from 'commander';

export function addSporificaCommands(parent: Command): void {
  parent.name();
}
