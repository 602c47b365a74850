import pc from 'picocolors';
import { clearProgress } from './progress';
import { writeStderr } from './stderr';

/** Shows control characters as escapes, so that a user's text cannot drive the terminal. */
export function asText(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]|\p{Bidi_Control}/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function usesColor(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}

function say(label: string, color: 'red' | 'cyan', message: string): void {
  clearProgress();
  const colors = pc.createColors(usesColor(process.stderr));
  writeStderr(`${colors[color](`${label}:`)} ${asText(message)}\n`);
}

export function printNote(message: string): void {
  say('note', 'cyan', message);
}

export function printError(message: string): void {
  say('error', 'red', message);
}
