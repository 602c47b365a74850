/** A user's text as it may stand in a message: short, quoted, and with nothing a terminal obeys. */
export function quote(text: string): string {
  const short = text.length > 24 ? `${text.slice(0, 20)}…` : text;
  const escape = (char: string): string => `\\u{${(char.codePointAt(0) ?? 0).toString(16)}}`;
  return `"${short.replaceAll('\t', ' ').replace(/[\p{C}\u2028\u2029]/gu, escape)}"`;
}
