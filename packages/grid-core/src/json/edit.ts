import { readValue } from './parse';
import { JsonScanner } from './scanner';

function setField(text: string, start: number, key: string, value: unknown): string {
  const json = new JsonScanner(text);
  json.offset = start + 1;
  const fields: { name: string; offset: number; from: number; to: number; old: unknown }[] = [];
  json.fields((name, offset) => {
    json.peek();
    fields.push({ name, offset, from: json.offset, old: readValue(json, 0), to: json.offset });
  });
  const last = fields[fields.length - 1];
  const colon = /"(\s*:\s*)$/.exec(text.slice(last.offset, last.from))?.[1] ?? ':';
  const written = JSON.stringify(value).replaceAll(',', colon === ':' ? ',' : ', ');
  const found = fields.find(({ name }) => name === key);
  if (found && JSON.stringify(found.old) === JSON.stringify(value)) return text;
  if (found) return text.slice(0, found.from) + written + text.slice(found.to);
  const before = text.slice(0, last.offset);
  const space = before.slice(before.trimEnd().length);
  return `${text.slice(0, last.to)},${space}"${key}"${colon}${written}${text.slice(last.to)}`;
}

/**
 * Sets fields of the valid, non-empty JSON object at `start` to numbers or lists of them, and keeps
 * all other text. A new field goes last, spaced as the one before it.
 */
export function setJsonFields(
  text: string,
  start: number,
  fields: Record<string, number | readonly number[] | undefined>,
): string {
  return Object.entries(fields).reduce(
    (edited, [key, value]) => (value === undefined ? edited : setField(edited, start, key, value)),
    text,
  );
}
