/** One line on standard error, drawn only on a terminal and only once work has proved long. */
import type { Progress } from '@gridfall/grid-core';
import { writeStderr } from './stderr';

const FIRST_DRAW_MS = 400;
const REDRAW_MS = 100;
const BAR_WIDTH = 24;

let drawn = false;

export function clearProgress(): void {
  if (drawn) writeStderr('\r\x1b[K');
  drawn = false;
}

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 90) return `${seconds} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  if (seconds < 48 * 3600) return `${(seconds / 3600).toFixed(1)} h`;
  return `${Math.round(seconds / 86400)} days`;
}

/** `from` is where this run began, which after a resume is not 0. */
export function describeProgress(progress: Progress, from: number, elapsed: number): string {
  const { done, total, unit } = progress;
  if (!total) {
    return unit ? `${done.toLocaleString('en')} ${unit}, ${duration(elapsed)}` : duration(elapsed);
  }
  const share = Math.min(done / total, 1);
  const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
  const left = Math.max(((total - done) / (done - from)) * elapsed, 0);
  return `${bar} ${Math.floor(share * 100)}%, ${done > from ? `${duration(left)} left` : duration(elapsed)}`;
}

/** Gives a function to call with each report of progress. End with `clearProgress`. */
export function progressBar(label: string): (progress: Progress) => void {
  const started = Date.now();
  let due = started + FIRST_DRAW_MS;
  let from: number | undefined;
  return (progress) => {
    from ??= progress.done;
    const now = Date.now();
    if (now < due) return;
    due = now + REDRAW_MS;
    if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
    const line = `${label} ${describeProgress(progress, from, now - started)}`;
    writeStderr(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
    drawn = true;
  };
}
