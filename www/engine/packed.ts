/** What to tell someone whose download failed. The browser's own words would mean nothing to them. */
export const downloadFailure = (what: string, cause: unknown): Error =>
  new Error(`${what} could not be downloaded. Check the connection.`, { cause });

/** Fetches a file that the build has gzipped, so that a first visit is small on hosts that compress nothing. */
export async function fetchPacked(url: string, what: string): Promise<ArrayBuffer> {
  try {
    const { ok, status, body } = await fetch(url);
    if (!ok || !body) throw new Error(`status ${status}`);
    return await new Response(body.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  } catch (error) {
    throw downloadFailure(what, error);
  }
}

/** Loads once, and again only after a failure. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}
