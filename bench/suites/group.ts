import { checkSame, formatSeconds, type Run, type Outcome } from '../bench';
import type { Benchmark } from '../suite';

const TIMED = { against: '', unit: 's', lowerIsBetter: true };

function timed({ seconds }: Run): Outcome {
  return { ours: formatSeconds(seconds), theirs: '', value: seconds };
}

function numbersIn({ stdout }: Run): bigint[] {
  return (stdout.match(/\d+/g) ?? []).map(BigInt);
}

/** The order is the product of the Laplacian's eigenvalues. */
function digitsOfOrder(side: number): number {
  const angles = Array.from({ length: side }, (_, at) => (Math.PI * (at + 1)) / (side + 1));
  const eigenvalues = angles.flatMap((a) => angles.map((b) => 4 - 2 * (Math.cos(a) + Math.cos(b))));
  return Math.ceil(eigenvalues.reduce((sum, eigenvalue) => sum + Math.log10(eigenvalue), 0));
}

function group(side: number): Benchmark {
  return {
    ...TIMED,
    name: `group-${side}`,
    work: `\`group ${side}x${side}\``,
    run(bench) {
      const run = bench.gridfall(['sandpile', 'group', `${side}x${side}`]);
      checkSame(String(numbersIn(run)[0]).length, digitsOfOrder(side), 'numbers of digits');
      return timed(run);
    },
  };
}

export const benchmarks: Benchmark[] = [
  { ...group(64), must: 10 },
  group(128),
  { ...group(256), long: true },
  {
    ...TIMED,
    name: 'group-order',
    work: '`order` of a random recurrent pile on 32×32',
    must: 10,
    run(bench) {
      const pile = bench.gridfall(['sandpile', 'random', '32x32'], { runs: 1 }).stdout;
      const factors = numbersIn(bench.gridfall(['sandpile', 'group', '32x32'], { runs: 1 }));
      const run = bench.gridfall(['sandpile', 'order', bench.file('pile.txt', pile)]);
      checkSame(factors[factors.length - 1] % numbersIn(run)[0], 0n, 'exponents');
      return timed(run);
    },
  },
];
