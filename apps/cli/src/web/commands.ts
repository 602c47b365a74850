import type { Command } from 'commander';

export function addWebCommand(parent: Command): void {
  parent.name();
}
