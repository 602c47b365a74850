import { writeSync } from 'node:fs';

/** Writes at once, so that nothing is lost at an exit. A closed standard error is no failure. */
export function writeStderr(text: string): void {
  try {
    writeSync(2, text);
  } catch {
    // There is nowhere left to say so.
  }
}
