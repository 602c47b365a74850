import { clearProgress } from './progress';
import { writeStderr } from './stderr';

/** Shows control characters as escapes, so that a user's text cannot steer the terminal. */
export function asText(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]|\p{Bidi_Control}/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const COLORS = { red: 31, cyan: 36 };

function say(label: string, color: keyof typeof COLORS, message: string): void {
  clearProgress();
  const colored = process.stderr.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  const heading = colored ? `\x1b[${COLORS[color]}m${label}:\x1b[39m` : `${label}:`;
  writeStderr(`${heading} ${asText(message.replaceAll('\t', ' '))}\n`);
}

export function printNote(message: string): void {
  say('note', 'cyan', message);
}

export function printError(message: string): void {
  say('error', 'red', message);
}
