import { expect, test } from 'vitest';
import { runJobAsync, saveFile } from '..';
import { sandbox } from '../../test/sandbox';

test('text, bytes and progress make one file', async () => {
  const box = sandbox();
  const seen = [];
  await saveFile(box.path('a'), ['é', { done: 1 }, Uint8Array.of(33), 'z'], {
    onProgress: (at) => seen.push(at),
  });
  expect([box.read('a'), seen]).toEqual(['é!z', [{ done: 1 }]]);
});

test('a save that is stopped, or is given no chunks, leaves an older file whole and no draft', async () => {
  const box = sandbox({ a: 'mine' });
  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: () => stop.abort('enough') };
  await expect(saveFile(box.path('a'), ['new', { done: 0 }, 'er'], options)).rejects.toBe('enough');
  await expect(saveFile(box.path('a'), [[1, 2]])).rejects.toThrow('a string or bytes');
  expect([box.list(), box.read('a')]).toEqual([['a'], 'mine']);
});

test('a timer can stop an endless job, which is then cancelled', async () => {
  let cancelled = false;
  function* endless() {
    try {
      for (;;) yield { done: 0 };
    } finally {
      cancelled = true;
    }
  }
  await expect(runJobAsync(endless(), { signal: AbortSignal.timeout(1) })).rejects.toThrow();
  expect(cancelled).toBe(true);
});

test('the bytes that a job ends with are saved', async () => {
  const box = sandbox();
  function* job() {
    yield { done: 0 };
    return Uint8Array.of(33);
  }
  await saveFile(box.path('a'), job());
  expect(box.read('a')).toBe('!');
});
