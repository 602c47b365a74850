import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandFolder, MAIN, ROOT, scratch, sh } from '../shell';

const folder = scratch();

/** A `gridfall` whose first try at shard 2 is killed as soon as it has saved a checkpoint. */
const UNLUCKY = `#!/bin/bash
echo "$*" >> calls
if [[ "$*" != *"--shard 2/"* || -e killed ]]; then exec node "${MAIN}" "$@"; fi
node "${MAIN}" "$@" &
while [[ ! -e shards/2.ckpt ]] && kill -0 $!; do sleep 0.01; done
kill -9 $!
wait $!
echo $? > killed
exit 137
`;

test('the GNU Parallel recipe retries a killed shard, and gives the result of one run', () => {
  const job = 'sandpile avalanches 64x64 --drops 1e7 --seed 5';
  const bin = commandFolder(folder);
  const whole = sh(`gridfall ${job}`, folder, bin);

  writeFileSync(join(bin, 'gridfall'), UNLUCKY);
  expect(sh(`'${ROOT}/examples/cluster/parallel.sh' shards 3 ${job}`, folder, bin)).toBe(whole);
  expect(readFileSync(join(folder, 'killed'), 'utf8')).toBe('137\n');
  expect(readFileSync(join(folder, 'calls'), 'utf8').match(/--shard 2\/3/g)).toHaveLength(2);
});
