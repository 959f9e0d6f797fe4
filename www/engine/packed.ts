/** A failed download. It replaces the browser's own message, which would mean nothing to most users. */
export class DownloadError extends Error {
  override name = 'DownloadError';

  constructor(what: string, cause: unknown) {
    super(`${what} could not be downloaded. Check the connection.`, { cause });
  }
}

/** Checks the name, because an error that is thrown in a worker arrives with its name but without its class. */
export const isDownloadError = (error: unknown): boolean => error instanceof Error && error.name === 'DownloadError';

/**
 * Fetches a file of the site. `decode` must throw if the content is wrong, because a login page or a damaged file
 * can come with status 200. The browser may have cached such a response, so the file is then fetched past its cache.
 */
export async function fetchFile<T>(url: string, what: string, decode: (response: Response) => Promise<T>): Promise<T> {
  const read = async (response: Response) => {
    if (!response.ok) throw new Error(`status ${response.status}`);
    return decode(response);
  };
  try {
    return await read(await fetch(url)).catch(async () => read(await fetch(url, { cache: 'reload' })));
  } catch (error) {
    throw new DownloadError(what, error);
  }
}

/** Fetches a file that the build has gzipped. That makes it small on any host, and gives it a checksum. */
export const fetchPacked = (url: string, what: string): Promise<ArrayBuffer> =>
  fetchFile(url, what, async (response) => {
    const packed = await response.blob();
    return new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  });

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
