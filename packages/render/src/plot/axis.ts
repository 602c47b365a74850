export interface Tick {
  readonly value: number;
  readonly label: string;
}

export interface Axis {
  readonly label: string;
  /** Where a value lies along the axis, from 0 to 1. */
  readonly share: (value: number) => number;
  /** At most about `most` ticks. */
  readonly ticks: (most: number) => Tick[];
}

function powerLabel(exponent: number): string {
  if (exponent === 0 || exponent === 1) return String(10 ** exponent);
  return `10${String(exponent).replace(/./g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹⁻'['0123456789-'.indexOf(digit)])}`;
}

function multiples(step: number, from: number, to: number): number[] {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, at) => (first + at) * step);
}

/** Whole decades around `values`, which are all above 0. It always includes 1. */
export function logAxis(label: string, values: readonly number[]): Axis {
  const low = Math.floor(Math.log10(values.reduce((a, b) => Math.min(a, b), 1)));
  const high = Math.max(low + 1, Math.ceil(Math.log10(values.reduce((a, b) => Math.max(a, b), 1))));
  return {
    label,
    share: (value) => (Math.log10(value) - low) / (high - low),
    ticks: (most) =>
      multiples(Math.ceil((high - low) / most), low, high).map((exponent) => ({
        value: 10 ** exponent,
        label: powerLabel(exponent),
      })),
  };
}

/** From 0 to `high`, with ticks at round whole numbers. */
export function linearAxis(label: string, high: number, unit = ''): Axis {
  return {
    label,
    share: (value) => value / high,
    ticks(most) {
      const decade = 10 ** Math.max(0, Math.floor(Math.log10(high / most)));
      const factor = [1, 2, 5].find((each) => each * decade * most >= high) ?? 10;
      return multiples(factor * decade, 0, high).map((value) => ({
        value,
        label: `${value}${unit}`,
      }));
    },
  };
}
