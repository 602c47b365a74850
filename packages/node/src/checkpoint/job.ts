/** What a stored run is of. Two files belong together if their commands and jobs are equal. */
import { GridfallError } from '@gridfall/grid-core';
import { Field, isRecord } from '@gridfall/grid-core/internal';

interface Stored {
  readonly command: string;
  readonly job: object;
}

export function badFile(reason: string): GridfallError {
  return new GridfallError('bad-file', reason);
}

/** A job that JSON can store. */
export function readJob(field: Field): object {
  try {
    if (isRecord(field.value)) return JSON.parse(JSON.stringify(field.value)) as object;
  } catch {
    // It is refused below.
  }
  return field.expected('an object of plain JSON, with no bigints');
}

function brief(value: unknown): string {
  return value === undefined ? 'not given' : JSON.stringify(value);
}

/** How `found` differs from `wanted`, in words; undefined if they are the same job. */
export function jobDifference(found: Stored, wanted: Stored): string | undefined {
  if (found.command !== wanted.command) return `it is from "${found.command}"`;
  const [ours, theirs] = [wanted.job, found.job].map((job) => ({ ...job })) as Record<
    string,
    unknown
  >[];
  for (const key of Object.keys({ ...ours, ...theirs })) {
    const [its, our] = [brief(theirs[key]), brief(ours[key])];
    if (its === our) continue;
    if (key === 'csv') return `it ${theirs.csv ? 'keeps' : 'has not kept'} rows for a CSV file`;
    return its.length + our.length > 60
      ? `"${key}" differs`
      : `"${key}" is ${its} there, and ${our} here`;
  }
  return undefined;
}
