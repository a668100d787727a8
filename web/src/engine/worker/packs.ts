/** The build gzips every asset. */

export function inflate(pack: Blob, type = "application/octet-stream"): Response {
  return new Response(pack.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": type },
  });
}

export async function inflatedBytes(pack: Blob): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await inflate(pack).arrayBuffer());
}
