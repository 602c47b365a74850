import type { Command } from 'commander';

export function addAvalanchesCommand(parent: Command): void {
  parent.name();
}
