import fs, { existsSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { expect, onTestFinished, test, vi } from 'vitest';
import { saveFile, withCheckpoint } from '..';
import { sandbox } from '../../test/sandbox';

const JOB = { command: 'count', job: {} };
const farLock = (beats: number) =>
  JSON.stringify({ token: 't', host: 'far', pid: 1, table: 'far', beats });

test('a lock from another host is taken over once it stays silent', async () => {
  const box = sandbox({ 'c.lock': farLock(0) });
  await withCheckpoint(box.path('c'), JOB, async ({ track }) => track(() => 1));
  expect(box.list()).toEqual(['c']);
});

test('a lock from another host that is kept fresh is respected', async () => {
  const box = sandbox({ 'c.lock': farLock(0) });
  const onNote = () => box.write('c.lock', farLock(1));
  await expect(withCheckpoint(box.path('c'), { ...JOB, onNote }, async () => 1)).rejects.toThrow(
    'process 1 on far',
  );
  expect(box.read('c.lock')).toBe(farLock(1));
});

test('a holder keeps its lock fresh, and saves nothing once it has lost it', async () => {
  const box = sandbox();
  const work = withCheckpoint(box.path('c'), JOB, async ({ track }) => {
    const first = box.read('c.lock');
    await vi.waitUntil(() => box.read('c.lock') !== first, { timeout: 60_000 });
    box.write('c.lock', farLock(0));
    track(() => 1);
  });
  await expect(work).rejects.toThrow('taken');
  expect(box.list()).toEqual(['c.lock']);
});

function failRenames(count: number) {
  const rename = fs.renameSync;
  const spy = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (count-- > 0) throw Object.assign(new Error('held'), { code: 'EBUSY' });
    rename(from, to);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return spy;
}

test('a rename that fails is tried again', async () => {
  const [box, spy] = [sandbox(), failRenames(3)];
  await saveFile(box.path('a'), 'text');
  expect([box.read('a'), spy.mock.calls.length]).toEqual(['text', 4]);
});

test('work outlasts a save whose every rename fails', async () => {
  const [box, notes] = [sandbox(), [] as string[]];
  failRenames(10);
  await withCheckpoint(
    box.path('c'),
    { ...JOB, onNote: (note) => notes.push(note) },
    async ({ track }) => {
      track(() => 1);
      await vi.waitUntil(() => existsSync(box.path('c')), { timeout: 60_000 });
    },
  );
  expect(notes).toEqual([expect.stringContaining('Trying again')]);
});
