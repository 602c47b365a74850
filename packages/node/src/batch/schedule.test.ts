import { expect, test } from 'vitest';
import { MOST_WAITING_CHARS, MOST_WAITING_SPANS, Schedule } from './schedule';

const RESULT = { tally: new Map(), rows: [], milliseconds: 1000 };

/** Two threads that only record what they are told. The one with the first span is `slow`. */
function twoThreads() {
  const threads = [0, 1].map(() => {
    const told = [];
    return { told, postMessage: (message) => told.push(message) };
  });
  const written: string[] = [];
  const consumer = { csv: (text) => void written.push(text), finished: () => undefined };
  const schedule = new Schedule(threads, { from: 0, to: 1e6 }, consumer);
  schedule.dispatch();
  const [slow, fast] = threads.sort((a, b) => a.told[0].from - b.told[0].from);
  return { schedule, slow, fast, written };
}

test('a thread that runs ahead is held once its rows fill the room, and let go when they are written', () => {
  const { schedule, slow, fast, written } = twoThreads();
  const half = 'x'.repeat(MOST_WAITING_CHARS / 2);
  schedule.receive(fast, half);
  expect(fast.told.slice(1)).toEqual(['go-on']);
  schedule.receive(fast, half);
  expect([fast.told.slice(1), written.length]).toEqual([['go-on'], 0]);

  // The first span is never held, or nothing would ever be written.
  schedule.receive(slow, 'first');
  expect([slow.told.slice(1), fast.told.length, written]).toEqual([['go-on'], 2, ['first']]);
  schedule.receive(slow, '', RESULT);
  expect([fast.told.slice(1), written.length]).toEqual([['go-on', 'go-on'], 3]);
});

test('only so many spans wait behind a slow one', () => {
  const { schedule, slow, fast } = twoThreads();
  for (let done = 0; done < fast.told.length; done++) schedule.receive(fast, '', RESULT);
  expect(fast.told).toHaveLength(MOST_WAITING_SPANS - 1);
  schedule.receive(slow, '', RESULT);
  expect(fast.told).toHaveLength(MOST_WAITING_SPANS);
});
