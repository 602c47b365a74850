import type { Command } from 'commander';

export function addRenderCommand(parent: Command): void {
  parent.name();
}
