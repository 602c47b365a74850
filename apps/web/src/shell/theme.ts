/** The visitor's colour scheme and wish for motion. Both follow the system until they choose. */
import { computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import { readStored, store } from '../document/storage';

function watchMedia(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener('change', () => (matches.value = media.matches));
  return matches;
}

const systemDark = watchMedia('(prefers-color-scheme: dark)');
const chosenDark = signal(readStored('dark', 'localStorage'));

export const reducedMotion = watchMedia('(prefers-reduced-motion: reduce)');
export const dark = computed(() => (chosenDark.value ?? systemDark.value) === true);

export function switchScheme(): void {
  chosenDark.value = !dark.value;
  store('dark', dark.value, true);
}

effect(() => {
  document.documentElement.dataset.scheme = dark.value ? 'dark' : 'light';
});
