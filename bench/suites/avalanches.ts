import { speedup } from '../bench';
import type { Benchmark } from '../suite';

const MEASURES = ['size', 'area', 'duration'] as const;

type Moments = Record<(typeof MEASURES)[number], { moments: number[]; errors: number[] }>;

/** The two sides roll different dice, so their means can agree only within the errors. */
function checkMeans(ours: Moments, theirs: number[]): void {
  MEASURES.forEach((measure, at) => {
    const { moments, errors } = ours[measure];
    if (Math.abs(moments[0] - theirs[at]) < 6 * errors[0]) return;
    throw new Error(`The mean ${measure} is ${moments[0]} here, and ${theirs[at]} there.`);
  });
}

function rain(name: string, work: string, side: number, drops: number, flags: string[]): Benchmark {
  return {
    name,
    work,
    against: '`avalanche_queue.c`',
    peer: 'rain',
    run(bench) {
      const args = ['sandpile', 'avalanches', `${side}x${side}`, '--drops', `${drops}`, '--json'];
      const ours = bench.gridfall([...args, ...flags]);
      const theirs = bench.peer('rain', [`${side}`, `${drops}`]);
      checkMeans(JSON.parse(ours.stdout) as Moments, theirs.stdout.trim().split(' ').map(Number));
      return speedup(ours.seconds, theirs.seconds);
    },
  };
}

export const benchmarks: Benchmark[] = [
  { ...rain('avalanches-all', '10^6 drops on 128×128, all cores', 128, 1e6, []), must: 1, aim: 3 },
  rain('avalanches-one', '10^6 drops on 128×128, one thread', 128, 1e6, ['--threads', '1']),
];
