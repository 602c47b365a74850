import type { LevelFile } from '@gridfall/candy-crush';
import type { Example } from '../../shell/examples';
import type { Setup } from './setup';

const FILES = import.meta.glob<string>('../../../../../examples/levels/*.json', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const FIRST = 'Jelly heart';

export const EXAMPLES: readonly Example<Setup>[] = Object.values(FILES)
  .map((file) => {
    // The schema's path holds only inside the repository.
    const text = file.replace(/^ *"\$schema".*\r?\n/m, '');
    const { name = 'Level' } = JSON.parse(text) as LevelFile;
    return { name, setup: { input: { text }, seed: 0, actions: [] }, moment: 0n, speed: 1 };
  })
  .sort((first, second) => Number(second.name === FIRST) - Number(first.name === FIRST));
