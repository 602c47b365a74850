import type { Place } from '@gridfall/grid-core';
import { placeAt } from '@gridfall/grid-core/internal';

export type Path = readonly (string | number)[];

/** Where a field starts in valid JSON. For a missing field, where the object that lacks it does. */
export function locate(json: string, wanted: Path): Place {
  const path: (string | number | undefined)[] = [];
  let found = json.search(/\S/);
  let depth = 0;
  for (const { 0: token, index } of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[^\s"]/g)) {
    const last = path.length - 1;
    const key = path[last];
    if (token === ',') path[last] = typeof key === 'number' ? key + 1 : undefined;
    else if (token === '}' || token === ']') path.pop();
    else {
      if (last >= 0 && key === undefined) path[last] = JSON.parse(token) as string;
      if (path.length > depth && path.every((step, at) => step === wanted[at])) {
        found = index;
        depth = path.length;
      }
      if (token === '{' || token === '[') path.push(token === '[' ? 0 : undefined);
    }
    if (depth === wanted.length) break;
  }
  return placeAt(json, found);
}
