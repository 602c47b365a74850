import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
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

test.each([
  ['sandpile avalanches 8x8 --drops 1e4', 'rain'],
  ['sporifica scan --colors 4 --bursts 1e3', 'scan'],
])('both recipes give the files and the JSON of one run of %s', (job, name) => {
  const home = join(folder, name);
  mkdirSync(home);
  const bin = commandFolder(home);
  const run = (command: string, stem: string) => {
    const json = sh(`${command} ${job} -o '${stem} 1.csv' --json --output=${stem}.json`, home, bin);
    return [
      json,
      ...[`${stem} 1.csv`, `${stem}.json`].map((file) => readFileSync(join(home, file), 'utf8')),
    ];
  };
  const whole = run('gridfall', 'whole');
  expect(run(`'${ROOT}/examples/cluster/parallel.sh' by-parallel 4`, 'parallel')).toEqual(whole);
  const array = `seq 4 | SLURM_ARRAY_TASK_COUNT=4 xargs -I % env SLURM_ARRAY_TASK_ID=% bash`;
  expect(run(`${array} '${ROOT}/examples/cluster/slurm.sbatch' by-slurm`, 'slurm')).toEqual(whole);
});
