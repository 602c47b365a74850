/**
 * What outlasts a reload. Each tab has its own copy, so that no two overwrite each other. A second
 * copy, of the latest work in any tab, is what a new tab starts from.
 */
import { sizeOf } from './state';

const VERSION = 1;
/** Browsers keep about this many characters for a site, and writing more would stall the page. */
const MOST_CHARACTERS = 2_500_000;

const keyOf = (name: string): string => `gridfall.${VERSION}.${name}`;

/** Even naming a storage throws where it is blocked. */
export function readStored(name: string, storage: 'sessionStorage' | 'localStorage'): unknown {
  try {
    return JSON.parse(globalThis[storage].getItem(keyOf(name)) ?? '');
  } catch {
    return undefined;
  }
}

/** Says whether this tab's copy was kept. */
export function store(name: string, value: unknown, forNewTabs: boolean): boolean {
  if (sizeOf(value) > MOST_CHARACTERS) return false;
  const text = JSON.stringify(value);
  const write = (storage: 'sessionStorage' | 'localStorage'): boolean => {
    try {
      globalThis[storage].setItem(keyOf(name), text);
      return true;
    } catch {
      return false;
    }
  };
  if (forNewTabs) write('localStorage');
  return write('sessionStorage');
}
