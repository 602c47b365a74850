/** The reader's messages speak of options. On a page those are the controls under "Reading options". */

const CONTROLS: readonly (readonly [option: string, control: string])[] = [
  ['{ shape: [rows, cols] }', 'a shape'],
  ['{ header: true }', '"Header"'],
  ['{ header: false }', '"Data"'],
  ['{ digits: true }', '"A digit each"'],
];

export function inPageWords(message: string): string {
  return CONTROLS.reduce(
    (text, [option, control]) =>
      text
        .replace(`pass ${option}`, `choose ${control} under Reading options`)
        .replace(`Pass ${option}`, `Give ${control} under Reading options`)
        .replace(option, control),
    message,
  );
}
