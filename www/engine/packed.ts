/** A failed download. It replaces the browser's own message, which would mean nothing to most users. */
export class DownloadError extends Error {
  override name = 'DownloadError';

  constructor(what: string, cause: unknown) {
    super(`${what} could not be downloaded. Check the connection.`, { cause });
  }
}

/** Checks the name, because an error that is thrown in a worker arrives with its name but without its class. */
export const isDownloadError = (error: unknown): boolean => error instanceof Error && error.name === 'DownloadError';

export async function fetchFile(
  url: string,
  what: string,
  read = (response: Response) => response.arrayBuffer(),
): Promise<ArrayBuffer> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await read(response);
  } catch (error) {
    throw new DownloadError(what, error);
  }
}

/** Fetches a file that the build has gzipped, so that a first visit is small on hosts that compress nothing. */
export const fetchPacked = (url: string, what: string): Promise<ArrayBuffer> =>
  fetchFile(url, what, ({ body }) => new Response(body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer());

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
