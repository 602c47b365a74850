import type { LevelFile } from '@gridfall/candy-crush';

const inline = (value: unknown): string => JSON.stringify(value, null, 1).replace(/\n */g, ' ');

/** A level as a designer would write it: each row of a layer, and each goal, on a line of its own. */
export function formatLevel(level: LevelFile): string {
  const fields = Object.entries(level).flatMap(([key, value]: [string, unknown]) => {
    if (value === undefined) return [];
    const isList = Array.isArray(value) && (key === 'goals' || typeof value[0] === 'string');
    return `  "${key}": ${isList ? `[\n    ${value.map(inline).join(',\n    ')}\n  ]` : inline(value)}`;
  });
  return `{\n${fields.join(',\n')}\n}\n`;
}
