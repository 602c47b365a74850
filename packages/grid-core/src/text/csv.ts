/** A user's text as one cell of a CSV file. What a spreadsheet would run as a formula gets an apostrophe first. */
export function csvField(text: string): string {
  const inert = /^[-+=@\t\r]/.test(text) && !/^-\d+$/.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
