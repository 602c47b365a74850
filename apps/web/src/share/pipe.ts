/** Sends bytes through a compressor or its opposite. Gives nothing if more than `mostBytes` come out. */
export async function pipe(
  bytes: BlobPart,
  through: GenericTransformStream,
  mostBytes: number,
): Promise<Blob | undefined> {
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough<Uint8Array<ArrayBuffer>>(through)
    .getReader();
  const parts: BlobPart[] = [];
  for (let size = 0; size <= mostBytes;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(parts);
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}
