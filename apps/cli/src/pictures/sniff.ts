const SIGNATURES = { PNG: '\x89PNG', GIF: 'GIF8', JPEG: '\xff\xd8\xff' };

/** The kind of picture that a file holds, by its first bytes. */
export function sniffPicture(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  return Object.entries(SIGNATURES).find(([, signature]) => start.startsWith(signature))?.[0];
}
