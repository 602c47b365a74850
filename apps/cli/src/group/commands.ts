import type { Command } from 'commander';

export function addGroupCommands(parent: Command): void {
  parent.name();
}
