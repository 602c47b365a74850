import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../../test/sandbox';
import { readEnvelope } from './envelope';

const FIXTURES = join(import.meta.dirname, '../../../../apps/cli/test/fixtures');

const stored = readdirSync(FIXTURES)
  .filter((name) => /checkpoint|shard/.test(name))
  .map((name) => readFileSync(join(FIXTURES, name)));

test('a changed checkpoint or shard gives the same work or our refusal, never other work', async () => {
  const box = sandbox();
  const added = fc.oneof(
    fc.uint8Array({ maxLength: 3 }),
    fc.constantFrom(...'0 9 " , [ } null -1 1e999'.split(' ')).map((text) => Buffer.from(text)),
  );
  const change = [fc.constantFrom(...stored), fc.nat(), fc.nat(4), added] as const;
  await fc.assert(
    fc.asyncProperty(...change, async (bytes, place, cut, insert) => {
      const { kind, command, job, state } = JSON.parse(bytes.toString());
      const at = place % bytes.length;
      box.write(
        'changed',
        Buffer.concat([bytes.subarray(0, at), insert, bytes.subarray(at + cut)]),
      );
      await readEnvelope(box.path('changed'), kind).then(
        (opened) => expect(opened).toMatchObject({ kind, command, job, state }),
        (error) => expect(error.code).toBe('bad-file'),
      );
    }),
    { numRuns: 300 },
  );
});
