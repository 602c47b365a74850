import { checkSame, formatSeconds, median } from '../bench';
import type { Benchmark } from '../suite';

function startUp(name: string, command: string, input: string, answer: string): Benchmark {
  return {
    name: `start-${name}`,
    work: `Start-up: \`${command}\` on a tiny input`,
    against: '`node -e 0`',
    lowerIsBetter: true,
    must: 2.3,
    run(bench) {
      const args = [...command.split(' '), bench.file('tiny.txt', input)];
      const pairs = Array.from({ length: 31 }, () => {
        const run = bench.gridfall(args, { runs: 1 });
        checkSame(run.stdout, answer);
        return [run.seconds, bench.process([process.execPath, '-e', '0'], { runs: 1 }).seconds];
      });
      const [ours, theirs] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
      return { ours: formatSeconds(ours), theirs: formatSeconds(theirs), value: ours / theirs };
    },
  };
}

export const benchmarks: Benchmark[] = [
  startUp('sandpile', 'sandpile stabilize', '4 5\n2 3\n', '2 3\n0 1\n'),
  startUp('sporifica', 'sporifica run --part 1', '..#\n#..\n...\n', '5587\n'),
  startUp('candy', 'candy crush', '1 1 1\n2 3 4\n', '0 0 0\n2 3 4\n'),
];
