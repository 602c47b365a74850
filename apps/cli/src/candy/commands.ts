import type { Command } from 'commander';

export function addCandyCommands(parent: Command): void {
  parent.name();
}
