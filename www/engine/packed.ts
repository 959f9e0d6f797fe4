/** A response that is not the file that was requested. The host is then at fault, and the connection is not. */
export class WrongResponse extends Error {
  constructor({ ok, status }: Response, url: string) {
    const name = url.split('/').pop();
    super(
      ok
        ? `The host sent a web page instead of ${name}. You may need to sign in to the host or the network.`
        : `The host answered the request for ${name} with status ${status}.`,
    );
  }
}

export const isWebPage = (response: Response): boolean =>
  response.headers.get('content-type')?.startsWith('text/html') ?? false;

/** A failed download. It replaces the browser's own message, which would mean nothing to most users. */
export class DownloadError extends Error {
  override name = 'DownloadError';

  constructor(what: string, cause: unknown) {
    const advice = cause instanceof WrongResponse ? cause.message : 'Check the connection.';
    super(`${what} could not be downloaded. ${advice}`, { cause });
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
    if (!response.ok) throw new WrongResponse(response, url);
    return decode(response).catch((error) => {
      throw isWebPage(response) ? new WrongResponse(response, url) : error;
    });
  };
  try {
    return await read(await fetch(url)).catch(async () => read(await fetch(url, { cache: 'reload' })));
  } catch (error) {
    throw error instanceof DownloadError ? error : new DownloadError(what, error);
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
